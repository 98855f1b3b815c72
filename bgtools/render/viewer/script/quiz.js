/** A quiz as a page of its own. */

import { isOurKey } from "./controls.js";
import { fill, html } from "./dom.js";
import { embedded } from "./embedded.js";
import { Practice } from "./practice.js";
import { sharedAttempts } from "./progress.js";

const { root, data } = embedded();
const practice = new Practice(data.cards, sharedAttempts());
fill(root, html("h1", {}, data.title), practice.element);
addEventListener("keydown", (event) => isOurKey(event) && practice.onKey(event) && event.preventDefault());
addEventListener("storage", () => practice.catchUp());
