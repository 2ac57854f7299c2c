package wire

func init() { RegisterEvidence(Changes{}) }

// Viewport is the size of a page, in CSS pixels.
type Viewport struct {
	Width  int `json:"width" check:"required,min=100,max=8192"`
	Height int `json:"height" check:"required,min=100,max=8192"`
}

// Point is a place in an element, in CSS pixels from its top left corner.
type Point struct {
	X float64 `json:"x" check:"required"`
	Y float64 `json:"y" check:"required"`
}

// SavePDF prints the page to a file in downloads/.
type SavePDF struct {
	SaveAs string `json:"saveAs,omitempty" check:"max=128" doc:"The file's name. Default: the page's title."`
}

// Validate checks that the file's name is not a path.
func (s SavePDF) Validate() error { return checkFileName(s.SaveAs) }

// Changes is what a click did to a page that stayed. It carries no control's value.
type Changes struct {
	Controls []Control `json:"controls,omitempty" doc:"Those that came into view."`
	Text     []string  `json:"text,omitempty" doc:"The first lines that came into view."`
	State    string    `json:"state,omitempty" doc:"What the clicked control became, such as expanded or selected."`
	More     int       `json:"more,omitempty" doc:"How many more controls and lines came into view."`
	Gone     int       `json:"gone,omitempty" doc:"How many controls went out of view."`
}

// EvidenceKind implements Evidence.
func (Changes) EvidenceKind() string { return "changes" }
