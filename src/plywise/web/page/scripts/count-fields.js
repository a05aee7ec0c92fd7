// A field over each pit and store of the editor's board, in the order of sowing.

import { html } from "./dom.js";

const SEPARATORS = /[\s,.;/]/;

export function addCountFields(host, picture, draft, onChange) {
  const fields = draft.view.rows.flatMap((row, side) =>
    row.map((count, pit) => {
      const field = html("input", {
        class: "count-field",
        form: "editor-form",
        value: count,
        inputmode: "numeric",
        autocomplete: "off",
        "aria-label": picture.nameOf([side, pit]),
        onfocus: () => field.select(),
        onclick: () => field.select(),
        // Not keydown, which phones' keyboards do not report.
        onbeforeinput: (event) => {
          if (event.data?.length !== 1 || !SEPARATORS.test(event.data)) return;
          event.preventDefault();
          fields[(fields.indexOf(field) + 1) % fields.length].focus();
        },
        oninput: () => {
          field.value = field.value.replace(/\D/g, "").slice(0, 3);
          row[pit] = Number(field.value);
          onChange();
        },
      });
      Object.assign(field.style, picture.placeOfCount([side, pit]));
      return field;
    }),
  );
  host.append(...fields);
}
