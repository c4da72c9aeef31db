// Keeps the open spec in the address, with one entry in the browser's history for each page or spec that was opened.
// Streamlit's own query parameters would add a second entry on every change of page, and Back would seem dead.
import { sendAllTyping } from "./control.js";
import * as outbox from "./outbox.js";

let shown = null;
let awaited = 0; // the change that asks for the spec that Back or Forward has led to

export function followSpec({ id, name, page }, applied) {
  if (applied < awaited) return;
  const url = new URL(location);
  if (name && url.searchParams.get("spec") !== name) {
    url.searchParams.set("spec", name);
    // A change of page has made its entry already.
    if (shown?.page === page && shown.id !== id && !awaited) history.pushState({}, "", url);
    else history.replaceState({}, "", url);
  }
  shown = { id, page };
  awaited = 0;
}

window.addEventListener("popstate", () => {
  const name = new URL(location).searchParams.get("spec");
  sendAllTyping();
  if (name) awaited = outbox.post({ address: "open spec", value: name });
});
