package redact

import (
	"regexp"
	"strings"
	"sync"
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	personal        = lazily(`[^\s"'<>@]+@[^\s"'<>@]+|\d(?:[ ./-]?\d){3,}`)
	userPassword    = lazily(`(://[^\s/?#:@]*:)[^\s/?#@]+@`)
	secretParameter = lazily(`(?i)([?&#;](?:[\w.%\[\]-]*(?:pass(?:word|wd|code|phrase)|pwd|cvv|cvc|(?:card|cc)[_-]?(?:number|num))[\w.%\]-]*|t?otp)=)[^\s&#"'<>]+`)
)

// Personal hides what looks like personal data although nobody typed it here:
// email addresses, and numbers of four digits or more.
func Personal(text string) string { return personal().ReplaceAllLiteralString(text, Mark) }

// URLSecrets hides, in any URL in the text, a password and the parameters that
// are named as passwords, codes or card numbers. It catches what a person or a
// password manager put into a form.
func URLSecrets(text string) string {
	if strings.Contains(text, "://") && strings.Contains(text, "@") {
		text = userPassword().ReplaceAllString(text, "${1}"+Mark+"@")
	}
	if strings.Contains(text, "=") && strings.ContainsAny(text, "?&#;") {
		text = secretParameter().ReplaceAllString(text, "${1}"+Mark)
	}
	return text
}
