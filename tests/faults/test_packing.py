"""A packed chain comes back the same, whatever it holds."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from motifmir.groupmir.sweep import Schedule
from motifmir.mcmc.packing import arrays_in, pack, unpack

ARRAYS = arrays.arrays(
    st.sampled_from([bool, np.uint8, np.int32, np.float32, float]),
    arrays.array_shapes(min_dims=0, min_side=0),
)
LEAVES = st.one_of(
    st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=3), ARRAYS,
    ARRAYS.map(np.transpose), st.floats(width=32).map(np.float32), st.floats().map(np.float64),
)  # fmt: skip
NESTED = st.recursive(
    LEAVES,
    lambda inner: st.one_of(
        st.lists(inner), st.tuples(inner, inner), st.dictionaries(st.integers(), inner)
    ),
    max_leaves=8,
)


@given(NESTED)
def test_values_come_back_with_their_types_and_layouts(value):
    back = unpack(pack(value))
    assert repr(back) == repr(value)
    for ours, theirs in zip(arrays_in(value), arrays_in(back), strict=True):
        assert ours.tobytes() == theirs.tobytes() and np.isfortran(ours) == np.isfortran(theirs)


def test_one_object_stays_one_and_shared_arrays_stay_behind():
    data, own, rng = np.zeros(100_000), np.arange(6)[::2], np.random.default_rng(1)
    rng.integers(10, dtype=np.int32)  # leaves half a word in the generator
    schedule = Schedule._make(range(len(Schedule._fields)))
    packed = pack([data, own, rng, schedule, (own, rng)], [data])
    back = unpack(packed, [data])
    assert len(packed) < 1000 and back[0] is data
    assert back[4][0] is back[1] and back[4][1] is back[2]
    assert back[1].tolist() == [0, 2, 4] and repr(back[3]) == repr(schedule)
    assert back[2].bit_generator.state == rng.bit_generator.state


def test_other_packages_classes_are_neither_packed_nor_built():
    with pytest.raises(TypeError, match="holds a set"):
        pack([{1}])
    with pytest.raises(ValueError, match="not a class of this package"):
        unpack(b'["object", "pathlib:Path", []]\n')
