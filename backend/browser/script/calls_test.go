package script

import (
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const browserPackage = "bobby/backend/browser"

// call is a place where Go names a method of the page script.
type call struct {
	at, method   string
	args, result shape
	// listed means that the arguments were named one by one, so that each must be one the method takes.
	listed bool
}

// goCalls finds every constant that is passed as a browser.Method. The method's
// arguments are the function's next parameter.
func goCalls(t *testing.T) (calls []call) {
	for _, p := range usersOfBrowser(t) {
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				if expr, ok := node.(*ast.CallExpr); ok {
					calls = append(calls, reader{t, p}.callsIn(expr)...)
				}
			}
		}
	}
	return calls
}

func usersOfBrowser(t *testing.T) []*packages.Package {
	load := func(mode packages.LoadMode, patterns ...string) []*packages.Package {
		// With the Makefile's tags, the packages are compiled already.
		loaded, err := packages.Load(&packages.Config{Mode: mode, BuildFlags: []string{"-tags=netgo,osusergo,nethttpomithttp2"}}, patterns...)
		if err != nil || packages.PrintErrors(loaded) > 0 {
			t.Fatalf("cannot load %v: %v", patterns, err)
		}
		return loaded
	}
	users := []string{browserPackage}
	for _, p := range load(packages.NeedName|packages.NeedImports, "bobby/backend/...") {
		if p.Imports[browserPackage] != nil {
			users = append(users, p.PkgPath)
		}
	}
	return load(packages.LoadSyntax, users...)
}

// reader reads the calls of one package.
type reader struct {
	t *testing.T
	*packages.Package
}

func (r reader) place(node ast.Node) string {
	_, place, _ := strings.Cut(r.Fset.Position(node.Pos()).String(), "/backend/")
	return "backend/" + place
}

func (r reader) callsIn(expr *ast.CallExpr) []call {
	signature, ok := r.TypesInfo.TypeOf(expr.Fun).(*types.Signature)
	for i := 0; ok && i < min(signature.Params().Len()-1, len(expr.Args)); i++ {
		method, isNamed := signature.Params().At(i).Type().(*types.Named)
		name, isConstant := r.text(expr.Args[i])
		if !isNamed || !strings.HasPrefix(method.String(), browserPackage+".Method[") {
			continue
		}
		if !isConstant {
			r.wantParameter(expr.Args[i])
			return nil
		}
		c := call{at: r.place(expr), method: name, result: shapeOf(method.TypeArgs().At(0)), listed: true}
		if signature.Variadic() {
			c.args = r.pairs(expr.Args[i+1:])
		} else {
			c.args, c.listed = r.args(expr.Args[i+1])
		}
		return []call{c}
	}
	return nil
}

// wantParameter lets a function pass on the method that it was given, and no more.
func (r reader) wantParameter(method ast.Expr) {
	if v, ok := r.variable(method).(*types.Var); !ok || v.Kind() != types.ParamVar && !v.IsField() {
		r.t.Errorf("%s: name the method by a constant, so that the call can be checked", r.place(method))
	}
}

func (r reader) text(expr ast.Expr) (string, bool) {
	if value := r.TypesInfo.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}

func (r reader) variable(expr ast.Expr) types.Object {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		expr = selector.Sel
	}
	if name, ok := expr.(*ast.Ident); ok {
		return r.TypesInfo.ObjectOf(name)
	}
	return nil
}

// set adds one argument. Of several values, one that is a constant is kept among the Values.
func (r reader) set(args shape, key, value ast.Expr) {
	name, ok := r.text(key)
	if !ok {
		r.t.Errorf("%s: name the argument by a constant, so that the call can be checked", r.place(key))
	}
	field := shapeOf(r.TypesInfo.TypeOf(value))
	if text, ok := r.text(value); ok {
		field.Values = slices.Concat(args.Fields[name].Values, []string{text})
	}
	args.Fields[name] = field
}

// pairs are names and values in turn, which go with an element's ref.
func (r reader) pairs(exprs []ast.Expr) shape {
	args := shape{Kind: "object", Fields: map[string]shape{"ref": {Kind: "number"}}}
	if len(exprs)%2 != 0 {
		r.t.Errorf("%s: an argument has no value", r.place(exprs[0]))
	}
	for i := 0; i+1 < len(exprs); i += 2 {
		r.set(args, exprs[i], exprs[i+1])
	}
	return args
}

// args reads nil, a struct, a browser.Args literal, Element.Args, or a variable that is made of those.
func (r reader) args(expr ast.Expr) (args shape, listed bool) {
	args = shape{Kind: "object", Fields: map[string]shape{}}
	if r.TypesInfo.Types[expr].IsNil() {
		return args, true
	}
	if _, isMap := r.TypesInfo.TypeOf(expr).Underlying().(*types.Map); !isMap {
		return shapeOf(r.TypesInfo.TypeOf(expr)), false
	}
	literal, isLiteral := expr.(*ast.CompositeLit)
	made, isCall := expr.(*ast.CallExpr)
	switch {
	case isLiteral:
		for _, element := range literal.Elts {
			pair := element.(*ast.KeyValueExpr)
			r.set(args, pair.Key, pair.Value)
		}
	case isCall && r.variable(made.Fun) != nil && r.variable(made.Fun).Name() == "Args":
		args = r.pairs(made.Args)
	case r.variable(expr) != nil:
		r.eachAssignment(func(to, value ast.Expr) {
			if index, ok := to.(*ast.IndexExpr); ok && r.variable(index.X) == r.variable(expr) {
				r.set(args, index.Index, value)
			} else if r.variable(to) == r.variable(expr) {
				whole, _ := r.args(value)
				maps.Copy(args.Fields, whole.Fields)
			}
		})
	default:
		r.t.Errorf("%s: pass a struct, browser.Args or Element.Args, so that the call can be checked", r.place(expr))
	}
	return args, true
}

// eachAssignment visits the package's assignments, and the fields of its struct literals.
func (r reader) eachAssignment(visit func(to, value ast.Expr)) {
	for _, file := range r.Syntax {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.KeyValueExpr:
				visit(node.Key, node.Value)
			case *ast.AssignStmt:
				for i := 0; len(node.Lhs) == len(node.Rhs) && i < len(node.Lhs); i++ {
					visit(node.Lhs[i], node.Rhs[i])
				}
			}
		}
	}
}
