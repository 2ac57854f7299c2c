package chromium

import (
	"context"
	"mime"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

func (p *page) Resize(ctx context.Context, width, height int) error {
	return p.session.call(ctx, proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1}, nil)
}

func (p *page) PDF(ctx context.Context) ([]byte, error) {
	var printed proto.PagePrintToPDFResult
	err := p.whenActive(ctx, proto.PagePrintToPDF{PrintBackground: true}, &printed)
	return printed.Data, err
}

// pauseAnswers stops each document at its headers, to see whether it is a PDF.
var pauseAnswers = &proto.FetchRequestPattern{
	URLPattern: "*", ResourceType: proto.NetworkResourceTypeDocument, RequestStage: proto.FetchRequestStageResponse,
}

// pausedEvent is a request that waits to be sent or, with a status or an error, an answer that waits to be read.
type pausedEvent struct {
	networkEvent
	ResourceType string                    `json:"resourceType"`
	Status       int                       `json:"responseStatusCode"`
	Failure      string                    `json:"responseErrorReason"`
	Headers      []*proto.FetchHeaderEntry `json:"responseHeaders"`
}

// onPaused makes a PDF a download, since no script can read Chromium's viewer.
func (s *session) onPaused(e *pausedEvent) {
	if e.Status == 0 && e.Failure == "" {
		s.onRequestPaused(e)
		return
	}
	id := proto.FetchRequestID(e.RequestID)
	named := func(name string) func(*proto.FetchHeaderEntry) bool {
		return func(header *proto.FetchHeaderEntry) bool { return strings.EqualFold(header.Name, name) }
	}
	header := func(name string) (string, map[string]string) {
		at := slices.IndexFunc(e.Headers, named(name))
		if at < 0 {
			return "", nil
		}
		value, parameters, _ := mime.ParseMediaType(e.Headers[at].Value) // a malformed header counts as none
		return value, parameters
	}
	if mediaType, _ := header("Content-Type"); mediaType != "application/pdf" || e.Status/100 != 2 || e.FrameID != s.page.Main() {
		s.send(proto.FetchContinueRequest{RequestID: id})
		return
	}
	_, parameters := header("Content-Disposition")
	headers := append(slices.DeleteFunc(e.Headers, named("Content-Disposition")),
		&proto.FetchHeaderEntry{Name: "Content-Disposition", Value: mime.FormatMediaType("attachment", parameters)})
	s.send(proto.FetchContinueResponse{RequestID: id, ResponseCode: &e.Status, ResponseHeaders: headers})
}
