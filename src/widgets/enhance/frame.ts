// Mends Material's frame on narrow screens: its menu by keyboard, and a search result on this page.
const find = (selector: string) => document.querySelector<HTMLElement>(selector)!;

function menuByKeyboard(): void {
  const drawer = find("#__drawer") as HTMLInputElement, button = find(".menu-button");
  const menu = find(".md-sidebar--primary");
  const stops = (selector: string) => [...menu.querySelectorAll<HTMLElement>(selector)];
  const isShown = (link: HTMLElement) =>
    link.offsetParent && getComputedStyle(link).visibility === "visible";

  button.onclick = () => drawer.click();
  drawer.addEventListener("change", () => {
    button.ariaExpanded = `${drawer.checked}`;
    for (const label of stops("label")) label.tabIndex = drawer.checked ? 0 : -1;
  });
  addEventListener("keyup", ({ key }) => {
    if (!drawer.checked) return;
    if (key === "Escape") drawer.click(), button.focus();
    // Opening the menu, or one of its levels, hides whatever had the focus.
    else if (key === "Enter" || key === " ") {
      stops(".md-nav__link").find(isShown)?.focus({ preventScroll: true });
    }
  });
}

/** Closing the search puts the page back where it was, even after a result was chosen. */
function scrollToChosenResult(): void {
  let chosen = "";
  find(".md-search").addEventListener("click", ({ target }) => {
    const link = (target as Element).closest("a");
    if (link?.pathname === location.pathname) chosen = link.hash || "#";
  });
  new MutationObserver(() => {
    if (chosen && !document.body.hasAttribute("data-md-scrolllock")) {
      (document.getElementById(chosen.slice(1)) ?? document.body).scrollIntoView();
    }
    chosen = "";
  }).observe(document.body, { attributeFilter: ["data-md-scrolllock"] });
}

export default function (): void {
  menuByKeyboard();
  scrollToChosenResult();
}
