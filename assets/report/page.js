// After Back, the browser fills the filters in again once the page's script has run, and tells nobody.
addEventListener("pageshow", () =>
  setTimeout(() => {
    for (const control of document.querySelectorAll("input, select")) {
      const isChosen = control.options ? control.selectedIndex > 0 : control.value !== control.defaultValue;
      if (isChosen) control.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }),
);
