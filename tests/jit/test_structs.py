from typing import Annotated

import pytest

from daifugo._jit import Floats, Shorts, Struct, layout


@pytest.mark.parametrize("array", [Annotated[Floats, 3], Annotated[Shorts, 6]])
def test_an_array_that_would_shift_the_next_field_in_a_kernel_is_refused(array):
    class Shifted(Struct):
        first: array
        second: Annotated[Floats, 2]

    with pytest.raises(TypeError, match=r"Shifted\.first"):
        layout(Shifted)
