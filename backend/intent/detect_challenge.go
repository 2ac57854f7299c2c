package intent

import (
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/challenge"
	"bobby/backend/wire"
)

// detectChallenge never acts. The page is clean only if the provider and the markup agree.
func detectChallenge(ctx context.Context, c *steps.Command, in *wire.DetectChallenge) error {
	return challenge.WithinTime(ctx, c, in.Hints, func(ctx context.Context) error {
		evidence := wire.ChallengeDetection{PriorKind: c.Vision.PriorChallenge()}
		seen, verdict, err := challenge.Classify(ctx, c, in.Purpose, evidence.PriorKind)
		if err != nil {
			return err
		}
		if evidence.Detection = verdict.Detection; verdict.Clean {
			if evidence.Detection, err = challenge.DetectInMarkup(ctx, seen); err != nil {
				return err
			}
		}
		if evidence.Detection != nil {
			c.Vision.NoteChallenge(evidence.Detection.Type)
		} else {
			c.Vision.NeedOwner(false)
		}
		c.Add(evidence)
		return nil
	})
}
