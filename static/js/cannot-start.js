// Not a module, because browsers refuse to load modules from file://.
if (location.protocol === "file:") {
  const status = document.getElementById("status");
  document.getElementById("progress")?.remove();
  if (status) {
    status.textContent =
      "Browsers cannot start Python from a file:// address. In this folder run " +
      "“python3 -m http.server”, then open http://localhost:8000.";
  }
}
