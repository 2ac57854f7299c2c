package resolve

import (
	"regexp"
	"testing"
)

func TestTheVocabularySaysWhichLabelsAreSensitive(t *testing.T) {
	secret := regexp.MustCompile(Sensitive().Secret)
	for want, labels := range map[bool][]string{
		true: {
			"Code à usage unique", "Código de un solo uso", "Codice monouso", "Eenmalige code", "Ihr Einmalpasswort *", "请输入验证码",
			"user_pwd", "pass", "pass2", "CVV2", "Enter the 6-digit code", "Card no.", "N° de carte", "API key", "Client secret", "Пароль", "Credit card",
		},
		false: {"Code postal", "Boarding pass", "Palabra clave", "Shipping", "Passenger", "Secretary", "Card note", "Promo code", "Frying pan", "Name on credit card"},
	} {
		for _, label := range labels {
			if got := secret.MatchString(labelPhrases(label)[0]); got != want {
				t.Errorf("%q is sensitive: %t, want %t", label, got, want)
			}
		}
	}
}
