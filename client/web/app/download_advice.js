// Chrome holds back most downloads from a page that came over plain HTTP from another computer, as in a classroom. That
// includes a file that the page makes itself. The user can keep the file, but only if they know what to press.

/** Chromium lets these through. They are `kSafeExtensions` in its insecure_download_blocking.cc. */
const LET_THROUGH =
  /\.(txt|css|json|csv|tsv|jpe?g|png|gif|tiff?|ico|webp|aac|midi|ogg|wav|webm|mp3|mp4|mpeg|mov|wmv)$/i;

/** What to press to get these files. It is empty where the browser will not hold any of them back. @param {string[]} names */
export function downloadAdvice(names) {
  const isChromium = navigator.userAgent.includes("Chrome/");
  if (isSecureContext || !isChromium || names.every((name) => LET_THROUGH.test(name))) return "";
  return "If the browser says “Insecure download blocked”, press Keep. It says so because this server does not use HTTPS.";
}
