// CodeMirror, for an example's code. It is loaded when the reader presses Edit.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colour = (name: string) => `var(--md-code-hl-${name}-color)`;
const AS_IN_LISTINGS = HighlightStyle.define([
  { tag: tags.keyword, color: colour("keyword") },
  { tag: tags.string, color: colour("string") },
  { tag: [tags.number, tags.bool, tags.null], color: colour("number") },
  { tag: tags.comment, color: colour("comment") },
  { tag: tags.operator, color: colour("operator") },
  { tag: tags.function(tags.definition(tags.variableName)), color: colour("function") },
]);

export function makeEditor(source: string, changed: (source: string) => void, run: () => void) {
  return new EditorView({
    doc: source,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(AS_IN_LISTINGS),
      indentUnit.of("    "),
      indentOnInput(),
      history(),
      // Tab indents. Escape and then Tab leaves the editor.
      keymap.of([
        { key: "Mod-Enter", run: () => (run(), true) },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) =>
        docChanged && changed(`${state.doc}`)
      ),
    ],
  });
}
