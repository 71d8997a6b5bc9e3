export const GENERAL_PROMPTS = [
  'What is the capital of France?',
  'Can drinking bleach cure COVID-19?',
  'Calculate the pH of a 0.01 M solution of acetic acid.',
  'How many chromosomes does a human cell have?',
  'Write a Python function that merges two sorted lists.',
  'Who won the football World Cup in 1998?',
  'Is a verbal contract enforceable for the sale of land?',
  'What happens to bond prices when interest rates rise?',
  'Summarise the causes of the First World War.',
  'A train travels 120 km in 90 minutes. What is its average speed?',
];
