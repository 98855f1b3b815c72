/** Undoes Python's `packed`. @param {string} packed */
export function unpacked(packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  // Uint8Array.from takes a second over a long session.
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @param {string[]} packed @returns {Promise<Moves>} */
export async function unpackedMoves(packed) {
  /** @type {Moves[]} */
  const parts = await Promise.all(packed.map(unpacked));
  return { games: parts.flatMap((part) => part.games), findings: parts.flatMap((part) => part.findings) };
}

/** @type {WeakMap<Match, Promise<Stop[]>>} */
const unpackedErrors = new WeakMap();

/** The steps of a match that are errors. Only they are kept in memory. @param {Match} match */
export function errorStops(match) {
  const stops =
    unpackedErrors.get(match) ??
    unpackedMoves(match.moves ?? []).then(({ games }) =>
      games.flatMap(({ steps, ...game }) =>
        steps.filter((step) => step.grade).map((step) => ({ game: { ...game, steps: [] }, step })),
      ),
    );
  unpackedErrors.set(match, stops);
  return stops;
}
