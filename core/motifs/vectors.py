"""The inner loops of window scoring, as LLVM vector code over 32 windows at a time.

LLVM lowers the vectors to whatever the CPU has. Scores are base-2 logarithms in fixed point, so
sums are exact, and wide motifs neither overflow nor meet the slow subnormal floats.
"""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 32
FRACTION_BITS = 14
BIT = 1 << FRACTION_BITS
#: Odds saturate at 2 ** MOST_BITS, and are zero below 2 ** -MOST_BITS.
MOST_BITS = 120

# 2 ** x on [0, 1], highest power first; the relative error is under 4e-6.
_POWER_OF_TWO = (0.013426684, 0.052242474, 0.24128021, 0.69304484, 1.0)
_INT, _FLOAT = ir.IntType(32), ir.FloatType()
_REGISTER = 8
#: Entries in a table's row: the letters, and for protein the unknown one, in whole registers.
NUCLEOTIDE_ROW, PROTEIN_ROW = 4, 3 * _REGISTER
_INTS, _FLOATS = ir.VectorType(_INT, _REGISTER), ir.VectorType(_FLOAT, _REGISTER)
_DOUBLE = ir.VectorType(_INT, 2 * _REGISTER)


class Code:
    """Shorthand for emitting operations on one register, as a rule of eight 32-bit lanes."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.builder = builder
        self._features = context.codegen().magic_tuple()[2].split(",")
        self.has_double_registers = "+avx512f" in self._features
        self.arguments = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.intp)
            for kind, value in zip(signature.args, arguments, strict=True)
        ]

    def _address(self, data: Any, offsets: Sequence[Any], lanes: int) -> Any:
        element = data.type.pointee
        for offset in offsets:
            data = self.builder.gep(
                data, [cgutils.intp_t(offset) if type(offset) is int else offset]
            )
        return self.builder.bitcast(data, ir.VectorType(element, lanes).as_pointer())

    def load(self, data: Any, *offsets: Any, lanes: int = _REGISTER) -> Any:
        return self.builder.load(self._address(data, offsets, lanes), align=1)

    def store(self, value: Any, data: Any, *offsets: Any) -> None:
        self.builder.store(value, self._address(data, offsets, _REGISTER), align=1)

    def words(self, letters: Any, *offsets: Any) -> Any:
        """Every fourth letter from the given place on, each in the low bits of a lane."""
        return self.builder.bitcast(self.load(letters, *offsets, lanes=LANES), _INTS)

    def join(self, low: Any, high: Any) -> Any:
        return self.builder.shuffle_vector(low, high, _DOUBLE(list(range(2 * _REGISTER))))

    def interleave(self, registers: Sequence[Any]) -> list[Any]:
        """Lane 0 of each of four registers, then lane 1 of each, and so on.

        Spelled as three rounds that CPUs have instructions for; LLVM does not find them itself.
        """
        for pairs, lanes, step in (
            (((0, 2), (1, 3)), (0, 8, 1, 9, 4, 12, 5, 13), 2),
            (((0, 2), (1, 3)), (0, 8, 1, 9, 4, 12, 5, 13), 2),
            (((0, 1), (2, 3)), (0, 1, 2, 3, 8, 9, 10, 11), 4),
        ):
            registers = [
                self.builder.shuffle_vector(
                    registers[first], registers[second], _INTS([lane + add for lane in lanes])
                )
                for first, second in pairs
                for add in (0, step)
            ]
        return [registers[n] for n in (0, 2, 1, 3)]

    def pick(self, vector: Any, lanes: Sequence[int]) -> Any:
        order = ir.VectorType(_INT, len(lanes))(list(lanes))
        return self.builder.shuffle_vector(vector, vector, order)

    def spread(self, number: Any) -> Any:
        first = self.builder.insert_element(_INTS(None), self.builder.trunc(number, _INT), _INT(0))
        return self.pick(first, [0] * _REGISTER)

    def _call(self, name: str, *operands: Any) -> Any:
        kind = ir.FunctionType(operands[0].type, [operand.type for operand in operands])
        function = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return self.builder.call(function, operands)

    def add_saturating(self, first: Any, second: Any) -> Any:
        return self._call(f"llvm.uadd.sat.v{LANES}i8", first, second)

    def permute(self, entries: Any, indices: Any) -> Any:
        """In each lane, one of 8 integers or 16 bytes, by the low bits of its index."""
        b, count = self.builder, entries.type.count
        if "+avx2" not in self._features:
            chosen, indices = indices.type(None), b.and_(indices, indices.type(count - 1))
            for lane in map(_INT, range(indices.type.count)):
                entry = b.extract_element(entries, b.extract_element(indices, lane))
                chosen = b.insert_element(chosen, entry, lane)
            return chosen
        if count == _REGISTER:
            return self._call("llvm.x86.avx2.permd", entries, indices)
        twice = b.shuffle_vector(entries, entries, ir.VectorType(_INT, LANES)(list(range(LANES))))
        return self._call("llvm.x86.avx2.pshuf.b", twice, indices)

    def look_up_residue(self, row: Any, letters: Any) -> Any:
        """row[letter & 31] in each lane."""
        b = self.builder
        low, middle, high = (
            self.permute(self.load(row, first), letters)
            for first in range(0, PROTEIN_ROW, _REGISTER)
        )
        eight, sixteen = (b.icmp_signed("<", b.shl(letters, _INTS(n)), _INTS(0)) for n in (28, 27))
        return b.select(sixteen, high, b.select(eight, middle, low))

    def look_up_base(self, row: Any, letters: Any) -> Any:
        """row[letter & 3] in each lane: one permute with AVX, three selects without."""
        b, column = self.builder, self.load(row, lanes=NUCLEOTIDE_ROW)
        if "+avx" in self._features:
            lanes = letters.type.count
            name = f"llvm.x86.avx{'512' * (lanes > _REGISTER)}.vpermilvar.ps.{32 * lanes}"
            rows = self.pick(column, [0, 1, 2, 3] * (lanes // 4))
            chosen = self._call(name, b.bitcast(rows, ir.VectorType(_FLOAT, lanes)), letters)
            return b.bitcast(chosen, letters.type)
        low, high = (b.icmp_signed("==", b.and_(letters, _INTS(n)), _INTS(n)) for n in (1, 2))
        a, c, g, t = (self.pick(column, [letter] * _REGISTER) for letter in range(4))
        return b.select(high, b.select(low, t, g), b.select(low, c, a))

    def power_of_two(self, score: Any) -> Any:
        b = self.builder
        ceiling = _INTS(MOST_BITS * BIT)
        score = b.select(b.icmp_signed("<", score, ceiling), score, ceiling)
        fraction = b.sitofp(b.and_(score, _INTS(BIT - 1)), _FLOATS)
        value = _FLOATS(_POWER_OF_TWO[0] / BIT**4)
        for power, coefficient in zip((3, 2, 1, 0), _POWER_OF_TWO[1:], strict=True):
            product = b.fmul(value, fraction, flags=["contract"])
            value = b.fadd(product, _FLOATS(coefficient / BIT**power), flags=["contract"])
        exponent = b.shl(b.ashr(score, _INTS(FRACTION_BITS)), _INTS(23))
        return b.bitcast(b.add(b.bitcast(value, _INTS), exponent), _FLOATS)


def _scoring_intrinsic(strands: int, entries: int = NUCLEOTIDE_ROW) -> Any:
    def score_lanes(
        typing: Any, letters: Any, start: Any, table: Any, width: Any, scores: Any, at: Any
    ) -> Any:
        """Fill scores[strand, at : at + LANES] for the windows from letters[start] on."""

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            code = Code(context, builder, signature, arguments)
            look_up = code.look_up_base if entries == NUCLEOTIDE_ROW else code.look_up_residue
            letters, start, table, width, scores, at = code.arguments
            table_rows, score_row = (
                builder.extract_value(
                    context.make_array(signature.args[n])(context, builder, arguments[n]).shape, 1
                )
                for n in (2, 4)
            )
            # Read as int32, the bytes from letters[n] on give every fourth letter in the low bits
            # of a lane, at no cost. So four registers hold windows 0, 4, ...; 1, 5, ...; and so on.
            # A double register holds the first and third of these, or the second and fourth.
            double = code.has_double_registers and entries == NUCLEOTIDE_ROW
            kind, registers = (_DOUBLE, 2) if double else (_INTS, 4)

            def read(*offsets: Any) -> Any:
                low = code.words(letters, start, *offsets)
                return code.join(low, code.words(letters, start, *offsets, 2)) if double else low

            words = [cgutils.alloca_once_value(builder, read(n)) for n in range(registers - 1)]
            sums = [
                [cgutils.alloca_once_value(builder, kind(0)) for _ in range(registers)]
                for _ in range(strands)
            ]
            with cgutils.for_range(builder, width) as loop:
                current = [*map(builder.load, words), read(loop.index, registers - 1)]
                for strand, totals in enumerate(sums):
                    row = builder.add(loop.index, builder.mul(table_rows, table_rows.type(strand)))
                    column = builder.gep(table, [builder.mul(row, row.type(entries))])
                    for total, word in zip(totals, current, strict=True):
                        score = builder.add(builder.load(total), look_up(column, word))
                        builder.store(score, total)
                for slot, word in zip(words, current[1:], strict=True):
                    builder.store(word, slot)
            for strand, totals in enumerate(sums):
                four = [
                    code.pick(builder.load(total), range(first, first + _REGISTER))
                    for first in range(0, kind.count, _REGISTER)
                    for total in totals
                ]
                for n, in_order in enumerate(code.interleave(four)):
                    code.store(in_order, scores, *[score_row] * strand, at, n * _REGISTER)

        return types.void(letters, start, table, width, scores, at), generate

    return intrinsic(score_lanes)


score_one_strand = _scoring_intrinsic(1)
score_two_strands = _scoring_intrinsic(2)
score_protein = _scoring_intrinsic(1, PROTEIN_ROW)


@intrinsic
def exponentiate_lanes(
    typing: Any, scores: Any, cost: Any, start: Any, width: Any, count: Any, shift: Any, odds: Any,
    at: Any,
) -> Any:  # fmt: skip
    """Set LANES odds from flat index `at` to 2 ** (score + background cost - shift); sum them.

    `cost` is cumulative along the letters. Lanes from `count` on get zero.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        code = Code(context, builder, signature, arguments)
        scores, cost, start, width, count, shift, odds, at = code.arguments
        total = None
        for lane in range(0, LANES, _REGISTER):
            span = builder.sub(code.load(cost, start, width, lane), code.load(cost, start, lane))
            score = builder.add(code.load(scores, at, lane), builder.sub(span, code.spread(shift)))
            lanes = _INTS(list(range(lane, lane + _REGISTER)))
            wanted = builder.and_(
                builder.icmp_signed("<", lanes, code.spread(count)),
                builder.icmp_signed(">", score, _INTS(-MOST_BITS * BIT)),
            )
            value = builder.select(wanted, code.power_of_two(score), _FLOATS(0.0))
            code.store(value, odds, at, lane)
            total = value if total is None else builder.fadd(total, value)
        for step in (4, 2, 1):
            total = builder.fadd(total, code.pick(total, [n ^ step for n in range(_REGISTER)]))
        return builder.extract_element(total, _INT(0))

    return types.float32(scores, cost, start, width, count, shift, odds, at), generate
