// Earlier commands, for the Up and Down keys. Clicks count too: their commands are there to be learnt from.
const commands = [];
let stepsBack = 0;
let draft = "";

export function remember(command) {
  if (command === commands.at(-1)) return;
  commands.push(command);
  if (stepsBack) stepsBack += 1;
}

/** The command one step back (1) or forward (-1). Past the newest lies whatever was being typed. */
export function recall(direction, current) {
  const next = stepsBack + direction;
  if (next < 0 || next > commands.length) return current;
  if (!stepsBack) draft = current;
  stepsBack = next;
  return next ? commands.at(-next) : draft;
}

export const isRecalled = (text) => stepsBack > 0 && text === commands.at(-stepsBack);

export function startAfresh() {
  stepsBack = 0;
}
