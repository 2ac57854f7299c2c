package vision

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"image/png"
	"math"

	"golang.org/x/image/draw"

	"bobby/backend/wire"
)

const (
	// A provider that shrinks a picture answers in pixels that nobody sent. OpenAI
	// shrinks a short side over 768, and Anthropic an area over 1.15 megapixels.
	maxShortSide, maxLongSide = 768, 1456

	maxPNGBytes = 5 << 20
	// maxPixels bounds what is decoded: an 8K screen.
	maxPixels = 8192 * 4320
)

// Picture is a PNG as a provider sees it: never empty, and bounded in size.
type Picture struct {
	PNG    []byte
	pixels *image.RGBA
}

// NewPicture checks a screenshot, and shrinks it if it is too large to send.
func NewPicture(screenshot []byte) (Picture, error) {
	pixels, err := DecodePNG(screenshot)
	if err != nil || isBlank(pixels) {
		return Picture{}, wire.Fail(wire.VisionAssistFailed, "the page shows nothing, so no picture was sent").
			WithRepair("wait for the page to load, then call again")
	}
	picture := Picture{PNG: screenshot, pixels: pixels}
	size := pixels.Bounds().Size()
	longest := float64(max(size.X, size.Y))
	for side := min(longest, maxLongSide, longest*maxShortSide/float64(min(size.X, size.Y))); picture.tooLarge(); side *= 0.8 {
		scaled := func(length int) int { return max(1, int(math.Round(float64(length)*side/longest))) }
		picture.pixels = image.NewRGBA(image.Rect(0, 0, scaled(size.X), scaled(size.Y)))
		draw.BiLinear.Scale(picture.pixels, picture.pixels.Bounds(), pixels, pixels.Bounds(), draw.Src, nil)
		picture.PNG = EncodePNG(picture.pixels)
	}
	return picture, nil
}

func (p Picture) tooLarge() bool {
	size := p.Size()
	return len(p.PNG) > maxPNGBytes || max(size.X, size.Y) > maxLongSide || min(size.X, size.Y) > maxShortSide
}

// Size is the picture's width and height in pixels.
func (p Picture) Size() image.Point { return p.pixels.Bounds().Size() }

// Digest is the SHA-256 of some content, in hex.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// PNGSize reads a PNG's header, and refuses a picture too large to decode.
func PNGSize(data []byte) (image.Point, error) {
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil || int64(header.Width)*int64(header.Height) > maxPixels {
		return image.Point{}, wire.Fail(wire.InvalidRequest, "screenshotPng is not a PNG of a screen's size")
	}
	return image.Pt(header.Width, header.Height), nil
}

// DecodePNG returns a PNG's pixels.
func DecodePNG(data []byte) (*image.RGBA, error) {
	if _, err := PNGSize(data); err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, wire.Fail(wire.InvalidRequest, "screenshotPng is a damaged PNG")
	}
	if pixels, ok := decoded.(*image.RGBA); ok {
		return pixels, nil
	}
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Bounds(), decoded, image.Point{}, draw.Src)
	return pixels, nil
}

// EncodePNG writes pixels, of which there must be some, as a PNG.
func EncodePNG(pixels *image.RGBA) []byte {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&out, pixels) // a buffer takes every write
	return out.Bytes()
}

func isBlank(pixels *image.RGBA) bool {
	const bytesPerPixel = 4
	return bytes.Equal(pixels.Pix[bytesPerPixel:], pixels.Pix[:len(pixels.Pix)-bytesPerPixel])
}

// Rect is the whole pixels that a region touches.
func Rect(region wire.Region) image.Rectangle {
	return image.Rect(int(region.X), int(region.Y), int(math.Ceil(region.X+region.Width)), int(math.Ceil(region.Y+region.Height)))
}
