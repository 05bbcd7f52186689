// Typeset with MathJax, as JupyterLab does. A page that has formulas carries it, compressed.
async function typeset() {
  const packed = document.querySelector("#mathjax")?.textContent;
  if (!packed) return;
  const bytes = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const code = await new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).text();
  window.MathJax = { startup: { typeset: false }, options: { enableMenu: false } };
  document.head.append(Object.assign(document.createElement("script"), { textContent: code }));
  await MathJax.startup.promise;
  for (const formula of document.querySelectorAll(".formula")) {
    formula.replaceChildren(MathJax.tex2svg(formula.textContent, { display: formula.matches(".block") }));
  }
  MathJax.startup.document.updateDocument(); // which adds its style sheet
}
