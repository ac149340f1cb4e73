// Addresses within the site. Their parts stay after the #, so they are never sent in a request.

/** @param {...(string | number | undefined)} parts */
export const route = (...parts) => `#/${parts.flatMap((part) => (part ? encodeURIComponent(part) : [])).join("/")}`;

/** Opens a page. @param {Parameters<typeof route>} parts */
export const goTo = (...parts) => (location.hash = route(...parts));

export function partsOfAddress() {
  try {
    return location.hash.slice(2).split("/").map(decodeURIComponent);
  } catch {
    return [""];
  }
}

/** @type {URL | undefined} */
let publicSite;

/** @param {URL} url */
export const isLoopback = (url) => /^(localhost$|127\.|\[::1\])/.test(url.hostname);

/** @param {string} path */
export async function fetchJson(path) {
  const response = await fetch(path);
  return response.ok ? response.json() : Promise.reject(new Error(response.statusText));
}

/** Finds the site's address as other machines reach it. Gives nothing, rather than a wrong one, if the server is down. */
export async function loadPublicSite() {
  if (publicSite) return publicSite;
  try {
    /** @type {string | null} */
    const configured = await fetchJson("public-url");
    const url = new URL(route(), configured ?? location.href);
    if (!configured && isLoopback(url)) url.host = (await fetchJson("addresses"))[0] ?? url.host;
    return (publicSite = url);
  } catch {
    return undefined;
  }
}

/** A page's address as other machines reach it, once `loadPublicSite` has finished. @param {string} hash */
export const publicLink = (hash) => publicSite && new URL(hash, publicSite);

/** What a person has to type to reach the site. @param {URL} url */
export const addressText = (url) =>
  (url.protocol === "https:" && url.port ? "https://" : "") + url.host + url.pathname.replace(/\/$/, "");

/** The site's HOST:PORT. A program needs the port even where a browser leaves it out. @param {URL} url */
export const hostAndPort = (url) => `${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`;

/** The site's address as `ttt` takes it. @param {URL} url */
export const terminalAddress = (url) => (url.protocol === "https:" ? "tls://" : "") + hostAndPort(url);
