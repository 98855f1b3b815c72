/** Every state of the viewer is an address: the fields that follow the # of a link. */

/** How the reader likes to look. These stay when a link is followed. */
const PREFERENCES = ["flip", "mirror", "who", "size"];

/** @param {string} text @returns {Address} */
export function parsedAddress(text) {
  return Object.fromEntries(new URLSearchParams(text.replace(/^#/, "")));
}

/** @param {Address} address */
export function addressText(address) {
  return new URLSearchParams(Object.entries(address).filter(([, value]) => value)).toString();
}

/** @param {Address} here @param {string} href @returns {Address} */
export function followed(here, href) {
  const target = parsedAddress(href);
  const stays = target.match === here.match ? Object.entries(here).filter(([name]) => isKept(name)) : [];
  return { ...Object.fromEntries(stays), ...target };
}

/** @param {string} name */
function isKept(name) {
  return PREFERENCES.includes(name) || name.startsWith("sort-") || name.startsWith("all-");
}

/** True for the fields that say where the reader is and how they look, as against filters. @param {string} name */
export function isViewField(name) {
  return isKept(name) || ["view", "game", "move", "play", "by", "at", "practise"].includes(name);
}

/** @param {Match} match @param {{game: number, move: string | null}} [place] */
export function matchLink(match, place) {
  const fields = { match: match.id, game: String(place?.game ?? ""), move: place?.move ?? "" };
  return `${match.page ?? ""}#${addressText(fields)}`;
}

/** @param {string} player */
export function playerLink(player) {
  return `#${addressText({ player })}`;
}

export const OVERVIEW_LINK = "#view=all";
