// Hears what the class is doing, on a page that does not follow it. A hidden tab gives its connection back.
const RETRY_MS = 2000;

/** A stream cannot tell a deleted class from a lost connection. `address` is any route just under the class's. */
export async function isGone(address) {
  const asking = new AbortController();
  const answer = await fetch(new URL("news", new URL(address, location)), { signal: asking.signal }).catch(() => null);
  asking.abort();
  return answer?.status === 404;
}

/** Whether news that was asked for with `?roster` leaves out the student whom `token` stands for. */
export const isRemoved = (news, token) => Boolean(token) && !news.split(" ").includes(token);

/** `address()` is asked for each connection. `onNews` gets "asking" or "quiet", perhaps with "withdrawn". */
export function listen(address, onNews, onGone, onLost) {
  let stream, retry, isOver;

  function disconnect() {
    stream?.close();
    clearTimeout(retry);
  }

  function connect() {
    disconnect();
    if (document.hidden || isOver) return;
    stream = new EventSource(address());
    stream.onmessage = ({ data }) => onNews(data);
    stream.addEventListener("gone", end);
    stream.onerror = async () => {
      disconnect();
      onLost?.();
      retry = setTimeout(connect, RETRY_MS * (1 + Math.random()));
      if (await isGone(address())) end();
    };
  }

  function end() {
    disconnect();
    if (!isOver) onGone();
    isOver = true;
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("pagehide", disconnect);
  connect();
}
