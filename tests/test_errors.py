import pickle

from rangewise.errors import Message, Option, RangewiseError, TextError, message_of, spelled


def test_an_error_keeps_its_options_when_placed_and_pickled():
    error = RangewiseError(Message(Option("to_call"), " is too large")).within("hand 7")
    error = pickle.loads(pickle.dumps(error))
    assert str(error) == "hand 7: to_call is too large"
    assert spelled(message_of(error), lambda option: "To call") == "hand 7: To call is too large"


def test_advice_on_an_option_is_left_out_by_a_front_that_lacks_it():
    error = TextError(
        "no hand", "AAs", 0, 3, "Write AA" + Message(Option("notation", '"generic"', ", or pass {}")) + "."
    )
    assert str(error).endswith('Write AA, or pass notation="generic".')
    assert spelled(message_of(error), lambda option: None).endswith("^^^\nWrite AA.")
