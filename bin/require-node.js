// Plain JavaScript that an old Node can parse. Importing it exits unless Node is recent enough.
const MIN_MAJOR_VERSION = 26;

if (parseInt(process.versions.node, 10) < MIN_MAJOR_VERSION) {
  console.error(`ToGMAL needs Node ${MIN_MAJOR_VERSION} or later, and this is ${process.version}.`);
  process.exit(1);
}
