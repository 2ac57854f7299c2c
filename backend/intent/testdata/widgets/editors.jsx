import { registerRichText } from "@lexical/rich-text";
import IMask from "imask";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { baseKeymap } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";

document.body.innerHTML = `<style>[contenteditable] { white-space: pre-wrap; border: 1px solid }</style><div id="summary"></div>
  <div id="comment" contenteditable role="textbox" aria-label="Comment"></div><label>Phone <input id="phone"></label>`;

const doc = schema.node("doc", null, schema.node("paragraph", null, schema.text("Old summary")));
const summary = new EditorView(document.getElementById("summary"), {
  state: EditorState.create({ doc, plugins: [keymap(baseKeymap)] }),
  attributes: { role: "textbox", "aria-label": "Summary" },
});

const comment = createEditor();
comment.setRootElement(document.getElementById("comment"));
registerRichText(comment);
comment.update(() => $getRoot().append($createParagraphNode().append($createTextNode("Old comment"))));

const phone = IMask(document.getElementById("phone"), { mask: "+{1} (000) 000-0000", lazy: false });

// What each library holds, as opposed to what the document shows.
window.model = {
  get summary() { return summary.state.doc.textBetween(0, summary.state.doc.content.size, "\n", "\n"); },
  get comment() { return comment.read(() => $getRoot().getTextContent()); },
  get phone() { return phone.unmaskedValue; },
};
