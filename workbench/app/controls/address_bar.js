// Keeps the open spec or dataset in the address, with one entry in the browser's history for each that was opened.
// Streamlit's own query parameters would add a second entry on every change of page, and Back would seem dead.
import { sendAllTyping } from "./control.js";
import * as outbox from "./outbox.js";

const KEYS = ["spec", "dataset"];
let shown = null;
let awaited = 0; // the change that asks for what Back or Forward has led to

function inAddress() {
  const { searchParams } = new URL(location);
  return Object.fromEntries(KEYS.filter((key) => searchParams.has(key)).map((key) => [key, searchParams.get(key)]));
}

export function followOpened({ id, address, page }, applied) {
  if (applied < awaited) return;
  if (JSON.stringify(inAddress()) !== JSON.stringify(address)) {
    const url = new URL(location);
    for (const key of KEYS) url.searchParams.delete(key);
    for (const [key, name] of Object.entries(address)) url.searchParams.set(key, name);
    // A change of page has made its entry already.
    if (shown?.page === page && shown.id !== id && !awaited) history.pushState({}, "", url);
    else history.replaceState({}, "", url);
  }
  shown = { id, page };
  awaited = 0;
}

window.addEventListener("popstate", () => {
  const address = inAddress();
  sendAllTyping();
  if (Object.keys(address).length) awaited = outbox.post({ address: "open address", value: JSON.stringify(address) });
});
