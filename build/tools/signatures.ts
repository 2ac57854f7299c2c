// Prints the argument and the result of each method of the page script as JSON.
// The tests in backend/browser/script run it from this folder, and hold Go's calls against it.
import ts from "typescript";

/** A JSON value's type. It is `shape` in backend/browser/script/shape_test.go. */
interface Shape {
  kind: "any" | "nothing" | "string" | "number" | "boolean" | "array" | "object";
  optional?: boolean;
  /** The only strings that it may be. */
  values?: string[];
  element?: Shape;
  fields?: Record<string, Shape>;
}

const folder = "../../backend/browser/script";
const entry = `${folder}/src/methods.ts`;
const { options } = ts.parseJsonConfigFileContent(ts.readConfigFile(`${folder}/tsconfig.json`, (path) => ts.sys.readFile(path)).config, ts.sys, folder);
const program = ts.createProgram([entry], options);
const checker = program.getTypeChecker();

function shapeOf(type: ts.Type, within: ts.Type[] = []): Shape {
  const { Any, Unknown, Void, Undefined, Null, Never, StringLike, NumberLike, BooleanLike } = ts.TypeFlags;
  const inner = (part: ts.Type) => shapeOf(part, [...within, type]);
  if (type.flags & (Any | Unknown) || within.includes(type)) return { kind: "any" };
  if (type.flags & (Void | Undefined | Null | Never)) return { kind: "nothing", optional: true };
  if (type.isStringLiteral()) return { kind: "string", values: [type.value] };
  if (type.flags & StringLike) return { kind: "string" };
  if (type.flags & NumberLike) return { kind: "number" };
  if (type.flags & BooleanLike) return { kind: "boolean" };
  if (type.isUnion()) return type.types.map(inner).reduce(either);
  if (checker.isArrayLikeType(type)) return { kind: "array", element: inner(type.getNumberIndexType() ?? checker.getAnyType()) };
  const indexed = type.getStringIndexType();
  if (indexed) return { kind: "object", element: inner(indexed) };
  return { kind: "object", fields: Object.fromEntries(type.getProperties().map((field) => [field.name, inner(checker.getTypeOfSymbol(field))])) };
}

/** The shape of a value that may be of either. */
function either(a: Shape | undefined, b: Shape | undefined): Shape {
  if (!a || a.kind === "nothing") return { kind: "nothing", ...b, optional: true };
  if (!b || b.kind === "nothing") return { ...a, optional: true };
  const optional = a.optional ?? b.optional;
  if (a.kind !== b.kind) return { kind: "any", optional };
  const names = Object.keys({ ...a.fields, ...b.fields });
  return {
    kind: a.kind,
    optional,
    values: a.values && b.values && [...a.values, ...b.values],
    element: (a.element ?? b.element) && either(a.element, b.element),
    fields: Object.fromEntries(names.map((name) => [name, either(a.fields?.[name], b.fields?.[name])])),
  };
}

function signatureOf(method: ts.Symbol): { args: Shape; result: Shape } {
  const [signature] = checker.getTypeOfSymbol(method).getCallSignatures();
  if (!signature) throw new Error(`${method.name} is not a function`);
  const [args] = signature.parameters;
  const result = signature.getReturnType();
  return { args: args ? shapeOf(checker.getTypeOfSymbol(args)) : { kind: "object" }, result: shapeOf(checker.getAwaitedType(result) ?? result) };
}

const source = program.getSourceFile(entry);
const methods = source && checker.getSymbolAtLocation(source);
if (!source || !methods) throw new Error(`cannot read ${entry}`);
// Two folders may export one name, and only one of them would then be called.
const [fault] = program.getSemanticDiagnostics(source);
if (fault) throw new Error(ts.flattenDiagnosticMessageText(fault.messageText, "\n"));
console.log(JSON.stringify(Object.fromEntries(checker.getExportsOfModule(methods).map((method) => [method.name, signatureOf(method)]))));
