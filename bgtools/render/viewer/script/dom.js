/** Builds elements. Strings always become text, never markup. */

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/** @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child === null || child === undefined || child === false) return [];
  return [typeof child === "number" ? String(child) : child];
}

/** @template {Element} E @param {E} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function furnished(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  return fill(element, children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnished(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} heading @param {Child[]} children */
export function section(heading, ...children) {
  return html("section", { class: "card" }, html("h2", {}, heading), children);
}

/** @param {Child[]} children */
export function quiet(...children) {
  return html("p", { class: "quiet" }, children);
}

/** @param {string} kind @param {string} text */
export function badge(kind, text) {
  return html("span", { class: `badge ${kind}` }, text);
}

/** Someone's name, kept from turning the text around it when it is written from right to left. @param {string} name */
export function named(name) {
  return html("bdi", {}, name);
}

/** Rebuilds the content of `element` only when the key is another. @param {Element} element */
export function keyed(element) {
  /** @type {unknown} */
  let shown;
  return (/** @type {unknown} */ key, /** @type {() => Child} */ build) => {
    if (key !== shown) fill(element, build());
    shown = key;
  };
}

/**
 * Redraws, and gives the focus back to the control of the same `data-control`.
 * @template Result @param {HTMLElement} root @param {() => Result} redraw
 */
export function keepingFocus(root, redraw) {
  const before = root.contains(document.activeElement) ? document.activeElement : null;
  const result = redraw();
  if (!before || before.isConnected) return result;
  const name = CSS.escape(before.getAttribute("data-control") ?? "");
  const again = root.querySelector(`[data-control="${name}"]:not(:disabled)`);
  (again instanceof HTMLElement ? again : root).focus({ preventScroll: true });
  return result;
}
