/** Numbers and names as text. */

const MISSING = "–";

/** @param {Figure} value */
export function fixed(value, digits = 2) {
  if (value === null || value === undefined) return MISSING;
  const size = Math.abs(value).toFixed(digits);
  return value < 0 && Number(size) ? `−${size}` : size;
}

/** @param {Figure} value */
export function signed(value, digits = 3) {
  const text = fixed(value, digits);
  return Number(text) > 0 ? `+${text}` : text;
}

/** @param {number} loss */
export function lossText(loss) {
  return loss < 0.0005 ? "less than 0.001" : fixed(loss, 3);
}

/** @param {Figure} share */
export function percent(share, digits = 1, style = fixed) {
  return share === null || share === undefined ? MISSING : `${style(100 * share, digits)}%`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  const ending = noun.endsWith("ch") ? "es" : "s";
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : ending}`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text @param {number} most */
export function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** @param {Step} step */
export function actionText(step) {
  return step.dice ? `${step.dice}: ${step.action}` : step.action;
}

/** @param {Figure} plies */
export function depthText(plies) {
  return plies ? `${plies}-ply` : "";
}

/** A filter's value in words. @param {string} name @param {string} value */
export function filterText(name, value) {
  /** @type {Record<string, string>} */
  const texts = {
    type: value === "cube" ? "cube decisions" : "checker plays",
    away: `${value.replace("-", "-away, ")}-away`,
    crawford: value === "true" ? "Crawford" : "not Crawford",
    min_loss: `${value} or more lost`,
    max_loss: `${value} or less lost`,
    since: `since ${value}`,
    until: `until ${value}`,
  };
  return texts[name] ?? value;
}

/** @param {string} round */
export function roundText(round) {
  return /^\d/.test(round) ? `Round ${round}` : round;
}
