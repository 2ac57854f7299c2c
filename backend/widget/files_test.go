package widget

import "testing"

func TestAccepts(t *testing.T) {
	for _, tc := range []struct {
		accept, path, mediaType string
		want                    bool
	}{
		{"", "a.txt", "text/plain", true},
		{"image/png, image/jpeg", "a.txt", "text/plain", false},
		{"image/*", "a.png", "image/png", true},
		{".PDF,.docx", "A.Pdf", "application/pdf", true},
		{".tar.gz", "a.tar.gz", "", true},
		{"image/heic", "a.heic", "", true},
		{"*/*", "a", "", true},
		{"pictures", "a.txt", "text/plain", true},
	} {
		if got := accepts(tc.accept, tc.path, tc.mediaType); got != tc.want {
			t.Errorf("accepts(%q, %q) = %v", tc.accept, tc.path, got)
		}
	}
}

func TestRefusalOfAFile(t *testing.T) {
	for line, want := range map[string]bool{
		"This file was not accepted.": true, "You can't upload files of this type.": true, "failed.txt is too large": true,
		"failed.txt": false, "Uploaded failed.txt": false,
	} {
		if got := (receipt{Lines: []string{line}}).refusal([]string{"failed.txt"}) != ""; got != want {
			t.Errorf("%q refuses: %v", line, got)
		}
	}
}
