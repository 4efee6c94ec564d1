import numba
import numpy as np

from onoma.unsigned_indices import FromTheStart


def shuffle(values, row, column):
    values[row, column] = values[0][-1] + values[-1:, column][0]
    return values[row, column]


def test_ordinary_indices_constants_and_slices_mean_what_they_do_in_python():
    values = np.arange(12).reshape(3, 4)
    compiled = numba.njit(pipeline_class=FromTheStart)(shuffle)
    assert compiled(ours := values.copy(), 1, 2) == shuffle(values, 1, 2)
    assert ours.tolist() == values.tolist()


def test_no_index_is_tested_for_its_sign():
    def comparisons(**options):
        get = numba.njit("int64(int64[::1], int64)", **options)(lambda values, at: values[at])
        return get.inspect_llvm(get.signatures[0]).count("icmp slt")

    assert comparisons(pipeline_class=FromTheStart) < comparisons()
