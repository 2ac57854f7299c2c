package chromium

import (
	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/tab"
)

type authEvent struct {
	networkEvent
	Challenge struct {
		Source string `json:"source"`
	} `json:"authChallenge"`
}

// onAuthRequired is heard only for documents. The browser then reuses the login for what they load.
func (s *session) onAuthRequired(e *authEvent) {
	p := s.page
	go func() {
		challenge := driver.Challenge{URL: e.Request.URL, Proxy: e.Challenge.Source == "Proxy"}
		login, err := p.Logins.Answer(p.context.options.Access, e.RequestID, challenge)
		answer := &proto.FetchAuthChallengeResponse{
			Response: proto.FetchAuthChallengeResponseResponseProvideCredentials, Username: login.User, Password: login.Password,
		}
		if err != nil {
			answer = &proto.FetchAuthChallengeResponse{Response: proto.FetchAuthChallengeResponseResponseCancelAuth}
			p.Emit(driver.Blocked{Frame: e.FrameID, Err: err})
		}
		s.send(proto.FetchContinueWithAuth{RequestID: proto.FetchRequestID(e.RequestID), AuthChallengeResponse: answer})
	}()
}

// askAboutCertificates has each bad certificate wait for onCertificateError. It
// is the only way to trust some hosts and not all, and shows no warning to click through.
func (s *session) askAboutCertificates() {
	if s.page.context.options.Access != nil && s == s.page.session {
		s.send(proto.SecurityEnable{})
		s.send(proto.SecuritySetOverrideCertificateErrors{Override: true})
	}
}

func (s *session) onCertificateError(e *proto.SecurityCertificateError) {
	action := proto.SecurityCertificateErrorActionCancel
	if s.page.context.options.Access.TrustsCertificate(e.RequestURL) {
		action = proto.SecurityCertificateErrorActionContinue
	} else {
		s.page.Refuse(e.RequestURL, tab.CertificateFailure(e.ErrorType))
	}
	s.send(proto.SecurityHandleCertificateError{EventID: e.EventID, Action: action})
}
