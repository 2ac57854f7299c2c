// Bundles the page script into dist/page.js. `make script` runs it from this folder.
//
// On the way, `x.member` becomes `unclobbered(x).member` for each member that a form has,
// so that no line of the script has to mind a form's fields: see src/unclobbered.ts.
// It goes by names, since asking for types would make each build much slower.
import { build } from "esbuild";
import ts from "typescript";

const folder = ts.sys.resolvePath("../../backend/browser/script");
const parse = (path: string) => ts.createSourceFile(path, ts.sys.readFile(path) ?? "", { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone });

const interfaces = parse("node_modules/typescript/lib/lib.dom.d.ts").statements.filter(ts.isInterfaceDeclaration);

function membersOf(name: string): string[] {
  const text = (node?: ts.Node) => (node && ts.isIdentifier(node) ? [node.text] : []);
  return interfaces.flatMap((each) => {
    if (each.name.text !== name) return [];
    const parents = (each.heritageClauses ?? []).flatMap(({ types }) => types.flatMap(({ expression }) => text(expression)));
    return [...each.members.flatMap((member) => text(member.name)), ...parents.flatMap(membersOf)];
  });
}

// A form's length is of no use to the script, and that of an array is read too often to guard.
const formMembers = new Set(membersOf("HTMLFormElement").filter((name) => name !== "length"));
const isFormMember = (name: ts.Node) => ts.isIdentifier(name) && formMembers.has(name.text);

/** What a form's member is taken from: x in `x.member`, `(x as Other).anything` or `const { member } = x`. */
function ownerIn(node: ts.Node): ts.Expression | undefined {
  if (ts.isPropertyAccessExpression(node)) {
    const isCast = ts.isParenthesizedExpression(node.expression) && ts.isAsExpression(node.expression.expression);
    return isCast || isFormMember(node.name) ? node.expression : undefined;
  }
  if (ts.isVariableDeclaration(node) && ts.isObjectBindingPattern(node.name)) {
    return node.name.elements.some((each) => isFormMember(each.propertyName ?? each.name)) ? node.initializer : undefined;
  }
  return undefined;
}

function guarded(source: ts.SourceFile): string {
  let text = "";
  let copied = 0;
  const insert = (at: number, inserted: string) => {
    text += source.text.slice(copied, at) + inserted;
    copied = at;
  };
  const visit = (node: ts.Node): void => {
    const owner = ownerIn(node);
    node.forEachChild((child) => {
      if (child !== owner) return visit(child);
      insert(child.getStart(source), "unclobbered(");
      visit(child);
      // The call cuts a chain such as a?.b.c in two, and its second half must be optional too.
      if (ts.isPropertyAccessChain(node) && !node.questionDotToken) insert(source.text.indexOf(".", child.end), ")?");
      else insert(child.end, ")");
    });
  };
  visit(source);
  return text + source.text.slice(copied);
}

await build({
  entryPoints: [`${folder}/src/main.ts`],
  outfile: `${folder}/dist/page.js`,
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  inject: [`${folder}/src/unclobbered.ts`],
  plugins: [
    {
      name: "unclobber",
      setup: (bundler) => bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => (path.endsWith("unclobbered.ts") ? undefined : { contents: guarded(parse(path)), loader: "ts" })),
    },
  ],
});
