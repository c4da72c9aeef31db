// Every change leaves the browser through here, numbered, and is sent until the server says that it has been applied.
// So changes keep their order, and outlive a change of page, a reload and a restart of the app.
const STORAGE_KEY = "judge-workbench-outbox";
const CHOICES_KEY = "judge-workbench-choices";
const MOST_CHARACTERS_SENT = 8_000_000; // Streamlit refuses a larger message, and would go on refusing it
const TIDY_AFTER_MS = 1000;
const OVERDUE_MS = 2000;

// New for each load, since a duplicated tab starts with a copy of this one's storage.
const sender = crypto.getRandomValues(new Uint32Array(3)).join("-");
let waiting = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]");
let lastNumber = 0;
let view = null; // what is open in this tab, kept here for a server that has restarted
let line = null;
let dialogLine = null; // while there is one, changes go through it, and redraw only the dialog
let tidyTimer;
let overdueTimer;
const overdue = Object.assign(document.createElement("div"), { className: "jw-overdue", role: "status" });
document.body.append(overdue);

// The server forgets a tab that reloads, so the first change gives its choices back. Those that were waiting are newer.
const choices = sessionStorage.getItem(CHOICES_KEY) ?? "{}";
if (choices !== "{}") waiting.unshift({ sender, number: ++lastNumber, address: "choices before the reload", value: choices });

function startWaiting() {
  clearTimeout(overdueTimer);
  overdue.textContent = "";
  const tell = () => { overdue.textContent = "Waiting for the app. Your changes are kept in this tab."; };
  if (waiting.length) overdueTimer = setTimeout(tell, OVERDUE_MS);
}

function send() {
  clearTimeout(tidyTimer);
  let size = 0;
  const fits = (change, index) => (size += change.value.length + (change.base?.length ?? 0)) < MOST_CHARACTERS_SENT || !index;
  if (dialogLine) dialogLine.setState({ sender, changes: waiting.filter(fits) });
  else line?.setState({ sender, changes: waiting.filter(fits), view });
}

export function connectDialog(element, setState) {
  const isNew = dialogLine?.element !== element;
  dialogLine = { element, setState };
  if (isNew && waiting.length) send();
  return () => {
    if (dialogLine?.element !== element) return;
    dialogLine = null;
    if (waiting.length) send();
  };
}

function keep() {
  line?.element.setAttribute("aria-busy", waiting.length > 0);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(waiting.filter((change) => !change.secret)));
  } catch {
    sessionStorage.removeItem(STORAGE_KEY); // too large to outlive a reload; it is still sent
  }
}

export function connect(element, setState) {
  const isNew = line?.element !== element;
  line = { element, setState };
  element.classList.add("jw-outbox");
  keep();
  if (isNew) startWaiting();
  if (isNew && (waiting.length || view)) send();
}

export function post(change) {
  waiting.push({ sender, number: ++lastNumber, value: "", ...change });
  if (waiting.length === 1) startWaiting();
  keep();
  send();
  return lastNumber;
}

export const ownPart = (applied) => applied[sender] ?? 0;

export function acknowledge(applied, currentView, lasting) {
  const before = waiting.length;
  waiting = waiting.filter((change) => change.number > (applied[change.sender] ?? 0));
  if (!waiting.length) sessionStorage.setItem(CHOICES_KEY, JSON.stringify(lasting));
  const viewChanged = JSON.stringify(view) !== JSON.stringify(currentView);
  view = currentView;
  if (waiting.length < before) {
    startWaiting();
    keep();
    clearTimeout(tidyTimer);
    tidyTimer = setTimeout(send, TIDY_AFTER_MS); // or Streamlit would repeat the applied ones with every message
  }
  if (viewChanged && dialogLine) line?.setState({ sender, changes: [], view });
  else if (viewChanged) send();
}

// Closing the tab is the one way to lose what a stopped app has not taken yet.
window.addEventListener("beforeunload", (event) => {
  if (overdue.textContent) event.preventDefault();
});
