// PyScript's bundled CodeMirror, behind the few calls that the Lab makes (py/ui/lab/bots.py).

const { codemirror } = await import(document.getElementById("pyscript").src);
const [views, { EditorState, StateEffect, StateField }, language, commands, { python }] =
  await Promise.all(["view", "state", "language", "commands", "python"].map((name) => codemirror[name]));
const { Decoration, EditorView, keymap } = views;

// CodeMirror's own hues, at a lightness that reads well in each theme. Older browsers get no hues.
const shade = (color, lightness) => `oklch(from ${color} ${lightness} min(c, 0.15) h)`;
const canShade = CSS.supports("color", `light-dark(${shade("red", 0.5)}, red)`);
const colours = language.HighlightStyle.define(
  language.defaultHighlightStyle.specs.map(({ color, ...spec }) =>
    color && canShade ? { ...spec, color: `light-dark(${shade(color, 0.45)}, ${shade(color, 0.82)})` } : spec,
  ),
);

const setMark = StateEffect.define();
const markedLine = StateField.define({
  create: () => Decoration.none,
  update: (marks, change) =>
    change.effects.find((effect) => effect.is(setMark))?.value ??
    (change.docChanged ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

export function mount(parent, onEdit, onRun) {
  const extensions = [
    python(),
    language.indentUnit.of("    "),
    language.indentOnInput(),
    language.bracketMatching(),
    language.syntaxHighlighting(colours),
    views.lineNumbers(),
    views.highlightSpecialChars(),
    commands.history(),
    markedLine,
    keymap.of([
      { key: "Mod-Enter", run: () => (onRun(), true) },
      { key: "Ctrl-Enter", run: () => (onRun(), true) },
      commands.indentWithTab,
      ...commands.defaultKeymap,
      ...commands.historyKeymap,
    ]),
    EditorView.contentAttributes.of({ "aria-label": "Bot code", "aria-describedby": "lab-keys", tabindex: "0" }),
    EditorView.updateListener.of((update) => update.docChanged && onEdit()),
  ];
  const view = new EditorView({ parent, extensions });
  return {
    text: () => view.state.doc.toString().replaceAll("\0", ""),
    load: (doc) => view.setState(EditorState.create({ doc, extensions })),
    mark(numbers, className) {
      const { doc } = view.state;
      const starts = [...new Set(numbers)].filter((n) => n >= 1 && n <= doc.lines).map((n) => doc.line(n).from);
      const marks = starts.map((from) => Decoration.line({ class: className }).range(from));
      view.dispatch({ effects: setMark.of(Decoration.set(marks, true)) });
      if (starts.length) view.scrollDOM.scrollTop = view.lineBlockAt(starts[0]).top - view.scrollDOM.clientHeight / 2;
    },
  };
}
