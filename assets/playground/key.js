const ITEM = "drygrade-api-key";

/** The prefix that a trainer's base URL takes, before the path of either page. */
const KEY_IN_PATH = /\/key\/([^/]*)(?=\/(?:docs)?$)/;

/** The key lasts as long as the tab, and travels only in a header. */
export const setKey = (key) => sessionStorage.setItem(ITEM, key.trim());
export const getKey = () => sessionStorage.getItem(ITEM);

/** The server accepts no other key, and `fetch` would throw at some. */
export const isPossibleKey = (key) => /^[!-~]+$/.test(key);

/** No key has a space, so a plus sign stands for itself. */
const keyInQuery = (query) => new URLSearchParams(query.replaceAll("+", "%2B")).get("api_key");

/** Takes a key out of the address bar, where it would be shared along with the link. */
export function adoptKeyFromAddress() {
  const address = new URL(location.href);
  const inPath = KEY_IN_PATH.exec(address.pathname)?.[1].replaceAll("&", "%26");
  const key = keyInQuery(inPath === undefined ? address.search : `api_key=${inPath}`);
  if (key === null) return;
  setKey(key);
  address.pathname = address.pathname.replace(KEY_IN_PATH, "");
  address.searchParams.delete("api_key");
  history.replaceState(null, "", address);
}
