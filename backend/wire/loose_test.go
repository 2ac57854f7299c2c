package wire_test

import (
	"fmt"
	"reflect"
	"testing"

	"bobby/backend/wire"
)

func TestAnArgumentWhoseMeaningIsPlainIsAccepted(t *testing.T) {
	for _, tc := range []struct{ tool, loose, strict string }{
		{"intent_locate", `{"purpose":"p","timeoutMs":"3000","hints":null}`, `{"purpose":"p","timeoutMs":3000}`},
		{"intent_locate", `"{\"purpose\":\"p\"}"`, `{"purpose":"p"}`},
		{"intent_locate", `{"purpose":"p","hints":" {\"ordinal\":\"2\"}"}`, `{"purpose":"p","hints":{"ordinal":2}}`},
		{"intent_fill", `{"purpose":"p","value":{"kind":"setText","value":1.50}}`, `{"purpose":"p","value":{"kind":"setText","value":"1.50"}}`},
		{"intent_fill", `{"purpose":"p","value":{"kind":"setChecked","checked":"False"}}`, `{"purpose":"p","value":{"kind":"setChecked","checked":false}}`},
		{"intent_fill", `{"purpose":"p","value":{"kind":"selectMany","values":"[-1,\"b\"]"}}`, `{"purpose":"p","value":{"kind":"selectMany","values":["-1","b"]}}`},
		{"type_text", `{"target":"e12","text":90071992547409931}`, `{"target":{"ref":"e12"},"text":"90071992547409931"}`},
		{"workflow_run", `{"steps":[{"tool":"inspect","args":"{\"offset\":1}"}]}`, `{"steps":[{"tool":"inspect","args":{"offset":1}}]}`},
	} {
		if loose, strict := mustDecode(t, tc.tool, tc.loose), mustDecode(t, tc.tool, tc.strict); !reflect.DeepEqual(loose, strict) {
			t.Errorf("%s gave %+v, want %+v", tc.loose, loose.Input, strict.Input)
		}
	}
	const json = `{"a":1}`
	if typed, _ := mustDecode(t, "type_text", fmt.Sprintf(`{"selector":"a","text":%q}`, json)).Input.(*wire.TypeText); *typed.Text != json {
		t.Errorf("text that is JSON became %s", *typed.Text)
	}
	for _, unclear := range []string{`{"purpose":"p","timeoutMs":"3 s"}`, `{"purpose":"p","timeoutMs":"null"}`, `{"purpose":7}`, `{"purpose":"p","hints":"Save"}`} {
		if _, err := wire.DecodeCall("intent_locate", []byte(unclear)); !wire.HasCode(err, wire.InvalidRequest) {
			t.Errorf("%s gave %v", unclear, err)
		}
	}
}

func TestAnAddressMayLeaveOutItsScheme(t *testing.T) {
	for typed, scheme := range map[string]string{
		"localhost:3000/x": "http://", "localhost": "http://", "127.0.0.1:8080": "http://", "[::1]:80/?a": "http://", "192.168.1.4/admin": "http://",
		"intranet:8080/": "http://", "example.com": "https://", "example.com:443/a": "https://", "bücher.example/a:b": "https://",
		"https://example.com": "", "about:blank": "", "javascript:1": "", "tel:555": "", "file:///etc/hosts": "", "mailto:a@example.com": "",
		"back": "", "/account": "", "../up": "", "two words.com": "",
	} {
		if got, _ := mustDecode(t, "navigate", fmt.Sprintf(`{"url":%q}`, typed)).Input.(*wire.Navigate); got.URL != scheme+typed {
			t.Errorf("%s became %s", typed, got.URL)
		}
	}
}
