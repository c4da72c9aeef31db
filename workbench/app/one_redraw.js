// Streamlit announces a rerun's start, then its state, then its changes, and React redraws the whole page for
// each: most of a keystroke's delay. React wakes itself for a redraw by posting null to a message port, so
// while someone types, that wake-up waits for the rerun's end, and there is one redraw instead of three.
// Should either library change, a redraw is late by LONGEST_WAIT_MS at worst.
if (!window.judgeWorkbenchRedraw) {
  window.judgeWorkbenchRedraw = true;
  const LONGEST_WAIT_MS = 80;
  const NOT_RUNNING = "74,0"; // the bytes of the message that ends a rerun
  const EMPTY_RERUN = 4; // the messages of the rerun that only hands over to the fragments
  const { postMessage } = MessagePort.prototype;
  const { send } = WebSocket.prototype;
  const waiting = [];
  let timer = null;
  let received = 0;

  const wake = () => {
    clearTimeout(timer);
    timer = null;
    for (const port of waiting.splice(0)) postMessage.call(port, null);
  };
  const wakeAtEnd = ({ data }) => {
    received += 1;
    if (received > EMPTY_RERUN && data.byteLength === 2 && String(new Uint8Array(data)) === NOT_RUNNING) wake();
  };

  MessagePort.prototype.postMessage = function (...parts) {
    if (timer !== null && parts[0] === null) waiting.push(this);
    else postMessage.apply(this, parts);
  };
  WebSocket.prototype.send = function (data) {
    this.addEventListener("message", wakeAtEnd); // the same listener is never added twice
    received = 0;
    if (document.activeElement?.matches("textarea")) timer ??= setTimeout(wake, LONGEST_WAIT_MS);
    send.call(this, data);
  };
}
