export const RUN_KINDS = {
  run: {
    label: 'Run',
    title: 'Run prompts',
    description:
      'Ask your models a suite or a file, grade the responses, and see where the predictions missed.',
  },
  placement: {
    label: 'Placement',
    title: 'Place my model',
    description:
      'An adaptive test puts a model on the bank’s scale, so that any prompt can be scored for it.',
  },
  audit: {
    label: 'Audit',
    title: 'Audit a file',
    description:
      'Grade a sample to get the whole file’s failure rate, and corrected scores for the other rows.',
  },
};
