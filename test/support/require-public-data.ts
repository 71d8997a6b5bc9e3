/** Global setup that fails the run, where its tests would otherwise be skipped, if the public data is missing. */
export default function requirePublicData() {
  const missingNames = ['TOGMAL_TEST_HOME', 'TOGMAL_MIRROR'].filter((name) => !process.env[name]);
  if (missingNames.length > 0)
    throw new Error(`Set ${missingNames.join(' and ')}. See "Running the checks" in docs/install.md.`);
}
