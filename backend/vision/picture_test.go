package vision_test

import (
	"image"
	"image/color"
	"testing"

	"bobby/backend/vision"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

type boxes = map[color.RGBA]image.Rectangle

var red, blue = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}

func picture(t *testing.T, size image.Point, drawn boxes) vision.Picture {
	t.Helper()
	picture, err := vision.NewPicture(visiontest.Drawing(size, drawn))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestAnEmptyFrameIsNoPicture(t *testing.T) {
	whole := visiontest.Drawing(image.Pt(40, 40), boxes{red: image.Rect(0, 0, 9, 9)})
	for _, frame := range [][]byte{nil, []byte("text"), whole[:len(whole)/2], visiontest.Drawing(image.Pt(40, 40), nil)} {
		if _, err := vision.NewPicture(frame); !wire.HasCode(err, wire.VisionAssistFailed) {
			t.Errorf("got %v", err)
		}
	}
}

func TestALargePictureShrinksEvenly(t *testing.T) {
	got := picture(t, image.Pt(2912, 200), boxes{red: image.Rect(2000, 100, 2400, 180)})
	if area := visiontest.Find(got.PNG, red); got.Size() != image.Pt(1456, 100) || !area.In(image.Rect(1000, 50, 1200, 90)) || area.Dx() < 196 {
		t.Errorf("size %v, box %v", got.Size(), area)
	}
}

func TestAPictureIsSentAtASizeThatProvidersKeep(t *testing.T) {
	for size, want := range map[image.Point]image.Point{{1280, 800}: {1229, 768}, {800, 1280}: {768, 1229}, {1024, 700}: {1024, 700}} {
		if got := picture(t, size, boxes{red: image.Rect(0, 0, 9, 9)}).Size(); got != want {
			t.Errorf("%v is sent as %v, want %v", size, got, want)
		}
	}
}

func TestAProposalStandsOnlyWhileItsPartOfThePictureDoes(t *testing.T) {
	size, button := image.Pt(400, 400), image.Rect(300, 100, 380, 130)
	before := picture(t, size, boxes{red: button})
	for _, tc := range []struct {
		name   string
		later  boxes
		stands bool
	}{
		{"nothing changed", boxes{red: button}, true},
		{"a clock ticked elsewhere", boxes{red: button, blue: image.Rect(0, 350, 60, 370)}, true},
		{"a caret blinked beside it", boxes{red: button, blue: image.Rect(200, 104, 201, 124)}, true},
		{"it moved", boxes{red: button.Add(image.Pt(0, 8))}, false},
		{"another took its place", boxes{blue: button}, false},
		{"its row says something else", boxes{red: button, blue: image.Rect(10, 105, 40, 120)}, false},
		{"much of the page changed", boxes{red: button, blue: image.Rect(0, 200, 400, 400)}, false},
	} {
		if got := before.Pins(picture(t, size, tc.later), wire.Region{X: 300, Y: 100, Width: 80, Height: 30}); got != tc.stands {
			t.Errorf("%s: stands = %v", tc.name, got)
		}
	}
}
