// A browser loads no module from a file, so this is a plain script.

if (location.protocol === "file:") {
  const notice = "This page does not work as a file. Put its folder on a web server, or run “python3 -m http.server” in it.";
  document.querySelector("#status")?.replaceChildren(notice);
}
