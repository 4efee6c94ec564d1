"""The numbers that steer training."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """One setting for every language, chosen on dev sets."""

    width: int = 32
    hidden: int = 64
    step_tokens: int = 512
    layer_rate: float = 0.006
    layer_decay: float = 0.2
    local_loss: float = 0.15
    """The share of the loss that judges each token alone. The lattice never corrects a state that
    no path can use, and such scores would drift beyond its floor."""
    outside_loss: float = 0.3
    """Teaches the score of outside to be its log odds, which keeps plain words from the lattice."""
    gate_loss: float = 0.2
    """The share of the gate's errors that the words' vectors learn from."""
    shut: float = 4.0
    """As `network.SHUT`, but wider, so the network has learned from all that it will be shown."""
    row_rate: float = 0.5
    row_inertia: float = 2.0
    """AdaGrad's starting sum of squares. It keeps a rare feature from a leap at its first error."""
    feature_dropout: float = 0.2
    word_dropout: float = 0.15
    rare_dropout: float = 0.2
    """Added to `word_dropout` for a word seen once, and less for a commoner one."""
    vector_dropout: float = 0.2
    input_dropout: float = 0.05
    hidden_dropout: float = 0.2
    name_margin: float = 3.0
    """A wrong state must lose by this much where the truth is a name, which favours recall."""
    outside_margin: float = 1.0
    swaps: float = 0.3
    """The share of names that each epoch replaces with others of their label."""
    least_error: float = 0.01
    """Tokens with less error than this are left out of the backward pass: most of them, soon."""
