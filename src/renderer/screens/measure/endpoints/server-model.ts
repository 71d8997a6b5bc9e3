/** A model that the user has chosen on one of their endpoints. */
export interface ServerModelChoice {
  endpoint: string;
  model: string;
  isRemote: boolean;
}

const getModelName = ({ model }: ServerModelChoice) => model.replace(/:latest$/, '');

/** The operations' form of `choices`. A label names the endpoint only if two choices have the same name. */
export const toModelInputs = (choices: readonly ServerModelChoice[]) =>
  choices.map((choice) => {
    const { endpoint, model } = choice;
    const name = getModelName(choice);
    const isAmbiguous = choices.some((other) => other !== choice && getModelName(other) === name);
    const suffix = isAmbiguous ? ` (${endpoint.slice(0, 30)})` : '';
    // A label may have 80 characters, and the end of a long path identifies its model.
    return { endpoint, model, label: name.slice(suffix.length - 80) + suffix };
  });
