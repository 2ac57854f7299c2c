package wire

// The owner's calls on the OS keyring. None of them returns a value.
var (
	OpSecretList   = Op[None, SecretList]{Name: "SecretList"}
	OpSecretSet    = Op[SecretSet, Secret]{Name: "SecretSet"}
	OpSecretRemove = Op[Secret, Secret]{Name: "SecretRemove"}
)

func init() { RegisterEvidence(SecretList{}) }

// SecretKind is how a secret is used.
type SecretKind string

// The kinds of secret.
const (
	SecretText  SecretKind = "text"
	SecretTOTP  SecretKind = "totp"
	SecretBasic SecretKind = "basic"
)

// Enum lists every kind of secret.
func (SecretKind) Enum() []SecretKind { return []SecretKind{SecretText, SecretTOTP, SecretBasic} }

// Secret names a stored value.
type Secret struct {
	Name   string     `json:"name" check:"required,min=1,max=128"`
	Origin string     `json:"origin,omitempty" check:"max=2048" doc:"Where agents may have it typed; empty for a provider key."`
	Kind   SecretKind `json:"kind,omitempty" doc:"Default text. totp types the current one-time code; basic answers HTTP authentication."`
}

// Is reports whether two secrets have one place in the keyring.
func (s Secret) Is(other Secret) bool { return s.Name == other.Name && s.Origin == other.Origin }

// SecretSet stores a value.
type SecretSet struct {
	Secret
	Value   string `json:"value" check:"required,min=1,max=16384"`
	OnlyNew bool   `json:"onlyNew,omitempty" doc:"Refuse, rather than replace a secret of that name and origin."`
}

// SecretList is every stored secret, in order of name.
type SecretList struct {
	Secrets []Secret `json:"secrets"`
}

// EvidenceKind implements Evidence.
func (SecretList) EvidenceKind() string { return "secrets" }

// SecretListRead asks for the names and origins of the sites' secrets.
type SecretListRead struct{}
