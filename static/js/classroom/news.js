// Hears what the class is doing, on a page that does not follow it. A hidden tab gives its connection back.
const RETRY_MS = 2000;

/** `address()` is asked for each connection. `onNews` gets "asking" or "quiet". */
export function listen(address, onNews, onGone) {
  let stream, retry;

  function disconnect() {
    stream?.close();
    clearTimeout(retry);
  }

  function connect() {
    disconnect();
    if (document.hidden) return;
    stream = new EventSource(address());
    stream.onmessage = ({ data }) => onNews(data);
    stream.addEventListener("gone", () => {
      disconnect();
      onGone();
    });
    stream.onerror = () => {
      disconnect();
      retry = setTimeout(connect, RETRY_MS * (1 + Math.random()));
    };
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("pagehide", disconnect);
  connect();
}
