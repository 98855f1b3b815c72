/** Tables. A sortable one keeps its order in the address. */

import { html } from "./dom.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child} cell
 * @property {(row: Row) => string | Figure} [key] what it sorts by
 * @property {string} [kind] "text" to align it left, "wide" to leave it off a phone
 */

const COLLATOR = new Intl.Collator("en", { numeric: true });

/** Missing values come last in either direction. @param {string | Figure} a @param {string | Figure} b */
export function compared(a, b, direction = 1) {
  if (a === null || a === undefined) return b === null || b === undefined ? 0 : 1;
  if (b === null || b === undefined) return -1;
  return direction * (typeof a === "number" && typeof b === "number" ? a - b : COLLATOR.compare(String(a), String(b)));
}

/** @template Row @param {Column<Row>[]} columns @param {Row[]} rows @param {(column: Column<Row>) => Child} [heading] */
export function table(columns, rows, heading = (column) => html("th", { class: column.kind }, column.title)) {
  const line = (/** @type {Row} */ row) =>
    html(
      "tr",
      {},
      columns.map((c) => html("td", { class: c.kind }, c.cell(row))),
    );
  const head = html("thead", {}, html("tr", {}, columns.map(heading)));
  return html("div", { class: "scroll" }, html("table", {}, head, html("tbody", {}, rows.map(line))));
}

/** The first of `items`, and a button for the rest. @template Item @param {Router} router @param {string} name @param {Item[]} items @param {number} most @returns {[Item[], Child]} */
export function firstFew(router, name, items, most) {
  if (items.length <= most) return [items, null];
  const field = `all-${name}`;
  const isAll = Boolean(router.address[field]);
  const onclick = () => router.change({ [field]: isAll ? "" : "1" });
  const label = isAll ? "Show fewer" : `Show all ${items.length.toLocaleString("en")}`;
  const rest = !isAll && html("span", { class: "print-only" }, `And ${items.length - most} more.`);
  return [
    isAll ? items : items.slice(0, most),
    html("p", {}, html("button", { onclick, "data-control": field }, label), rest),
  ];
}

/** The rows in the order that the address asks for. @template Row @param {Router} router @param {string} name @param {Column<Row>[]} columns @param {Row[]} rows */
export function sortedRows(router, name, columns, rows) {
  const order = router.address[`sort-${name}`] ?? "";
  const key = columns.find((column) => column.title === order.replace(/^-/, ""))?.key;
  return key ? rows.toSorted((a, b) => compared(key(a), key(b), order.startsWith("-") ? -1 : 1)) : rows;
}

/** @template Row @param {Router} router @param {string} name @param {Column<Row>[]} columns @param {Row[]} rows */
export function sortableTable(router, name, columns, rows, most = 50) {
  const field = `sort-${name}`;
  const order = router.address[field];
  const heading = (/** @type {Column<Row>} */ column) => {
    const { title, kind } = column;
    const onclick = () => router.change({ [field]: order === title ? `-${title}` : title });
    const sort = order === title ? "ascending" : order === `-${title}` && "descending";
    const label = column.key ? html("button", { onclick, "data-control": `${field}-${title}` }, title) : title;
    return html("th", { class: kind, "aria-sort": sort }, label);
  };
  const [shown, more] = firstFew(router, name, sortedRows(router, name, columns, rows), most);
  const element = table(columns, shown, heading);
  // After "Show all", the focus goes on to the first row that is new.
  element.querySelectorAll("tbody tr")[most]?.querySelector("a")?.setAttribute("data-control", `all-${name}`);
  return [element, more];
}
