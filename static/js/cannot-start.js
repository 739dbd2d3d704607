// Says why the page cannot start, where it cannot. It is not a module, because browsers refuse
// those from file://, and it uses nothing new, because an old browser must be able to read it.
(() => {
  const FROM_A_FILE =
    "Browsers cannot start Python from a file:// address. In this folder run " +
    "“python3 -m http.server”, then open http://localhost:8000.";
  const TOO_OLD =
    "This browser is too old for this page. It needs Chrome or Edge 120, Firefox 121, " +
    "Safari 17.4, or later, with WebAssembly turned on.";
  // The newest things that the page uses in JavaScript, CSS and WebAssembly.
  const isRecent =
    "withResolvers" in Promise &&
    "DecompressionStream" in window &&
    CSS.supports("selector(:has(&))") &&
    "WebAssembly" in window &&
    "Tag" in WebAssembly;
  const why = location.protocol === "file:" ? FROM_A_FILE : !isRecent && TOO_OLD;
  if (!why) return;
  for (const notice of document.querySelectorAll("#status, #banner")) notice.textContent = why;
  for (const banner of document.querySelectorAll("#banner")) banner.removeAttribute("hidden");
  for (const bar of document.querySelectorAll("#progress")) bar.setAttribute("hidden", "");
})();
