/** The viewer as a page of its own, with its address in the browser's. */

import { Viewer } from "./app.js";
import { embedded } from "./embedded.js";

const { root, data: report } = embedded();

/** @param {"pushState" | "replaceState"} how @param {unknown} state @param {string} [url] */
function record(how, state, url) {
  try {
    history[how](state, "", url);
  } catch {
    // Safari refuses past a hundred entries in ten seconds, as do some previews. The move is still shown.
  }
}

/** Notes in the history where the reader leaves from, for Back to return to. @param {MouseEvent} event */
function keepPlace({ target }) {
  const link = target instanceof Element && target.closest("a");
  if (link) record("replaceState", { scrolled: scrollY, link: [...root.querySelectorAll("a")].indexOf(link) });
}

const viewer = new Viewer(root, report, {
  write: (address, replace) => record(replace ? "replaceState" : "pushState", null, `#${address}`),
  link: () => location.href,
  arrived(view) {
    const place = history.state;
    document.title = view.title;
    scrollTo(0, place?.scrolled ?? 0);
    if (place) root.querySelectorAll("a")[place.link]?.focus({ preventScroll: true });
    else view.reveal?.();
  },
});

addEventListener("click", keepPlace, { capture: true });
addEventListener("hashchange", () => void viewer.show(location.hash));
addEventListener("keydown", (event) => viewer.onKey(event));
addEventListener("beforeprint", () => viewer.view?.beforePrint?.());
void viewer.show(location.hash);
