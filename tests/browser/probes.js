// Runs inside the page under test.
globalThis.probes = {
  async violations() {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`)
    );
  },

  /** A control's name, without its present value. */
  nameOf(node) {
    return node.ariaLabel ?? (node.labels[0]?.querySelector("span") ?? node).textContent;
  },

  /** Text or attributes that a failed calculation leaves behind. */
  garbage(root) {
    const html = root.innerHTML.replace(/<script.*?<\/script>/gs, "");
    return html.match(/.{0,60}(NaN|Infinity|∞|undefined|\[object).{0,20}/)?.[0] ?? null;
  },

  /** Changes whenever what the widget shows changes. */
  picture(root) {
    const canvases = [...root.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL());
    const typed = [...root.querySelectorAll("[type=text], select")].map((input) => input.value);
    return root.innerHTML + canvases + typed;
  },

  /** The controls' values, with the numbers and the marks that go with them. */
  state(root) {
    const all = (selector, read) => [...root.querySelectorAll(selector)].map(read);
    return [
      all("input, select", (control) => `${control.value} ${control.checked}`),
      all("[data-readout], .reading", (node) => node.textContent),
      all("path", (path) => path.getAttribute("d")),
    ];
  },

  /** Push the sliders and handles to combinations of their ends; return the first garbage seen. */
  async extremes(root) {
    const find = () => [...root.querySelectorAll("[type=range], [type=number], [role=slider]")];
    const count = find().length;
    const corners = count <= 4
      ? Array.from({ length: 2 ** count }, (_, bits) => bits)
      : [0, -1, ...Array.from({ length: 14 }, (_, i) => Math.imul(i + 1, 0x9e3779b1) >>> 8)];
    for (const bits of corners) {
      for (const [index, control] of find().entries()) {
        const high = bits >> index & 1;
        if (control.matches("input")) {
          control.value = high ? control.max : control.min;
          for (const type of ["input", "change"]) {
            control.dispatchEvent(new Event(type, { bubbles: true }));
          }
        } else control.dispatchEvent(new KeyboardEvent("keydown", { key: high ? "End" : "Home" }));
        await new Promise((resolve) => setTimeout(resolve));
        const found = this.garbage(root);
        if (found) return found;
      }
    }
    return null;
  },

  /** Text in pictures that is drawn smaller than `pixels`. */
  smallText(pixels) {
    const size = (node) =>
      parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
    return [...document.querySelectorAll(".panels text:not([transform]), .plot span, .widget td")]
      .filter((node) => node.checkVisibility() && !node.matches(".unseen") && size(node) < pixels)
      .map((node) => node.textContent);
  },

  /** Parts of widgets and figures that stick out of the screen. */
  cutOff() {
    const parts = ".panels text, .plot span, .equation > *, .readouts dd, .widget td, .widget button";
    return [...document.querySelectorAll(parts)].filter((node) => {
      const { left, right } = node.getBoundingClientRect();
      return left < 0 || right > innerWidth;
    }).map((node) => node.textContent);
  },
};
