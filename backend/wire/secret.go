package wire

// The owner's calls on the OS keyring. None of them returns a value.
var (
	OpSecretList   = Op[None, SecretList]{Name: "SecretList"}
	OpSecretSet    = Op[SecretSet, Secret]{Name: "SecretSet"}
	OpSecretRemove = Op[Secret, Secret]{Name: "SecretRemove"}
)

// Secret names a stored value.
type Secret struct {
	Name   string `json:"name" check:"required,min=1,max=128"`
	Origin string `json:"origin,omitempty" check:"max=2048" doc:"Where agents may have it typed; empty for a provider key."`
}

// SecretSet stores a value.
type SecretSet struct {
	Secret
	Value string `json:"value" check:"required,min=1,max=16384"`
}

// SecretList is every stored secret, in order of name.
type SecretList struct {
	Secrets []Secret `json:"secrets"`
}
