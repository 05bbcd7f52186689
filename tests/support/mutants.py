"""Small automatic changes to a function: swap an operator, shift a bound, ignore an argument."""

import ast
import builtins
from copy import deepcopy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult], ast.Sub: [ast.Add, ast.Mult], ast.Mult: [ast.Add],
    ast.Div: [ast.Mult], ast.Pow: [ast.Mult], ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.Gt: [ast.GtE, ast.Eq], ast.Lt: [ast.LtE, ast.Gt],
}  # fmt: skip
NAMES = {
    "max": ["min"], "sum": ["mean", "max"], "mean": ["sum", "max"], "sqrt": ["exp"],
    "abs": ["negative", "square"], "argsort": ["sort"], "append": ["extend"], "float": ["bool"],
}  # fmt: skip


def variants(node):
    """Nodes that could stand in this one's place."""

    def changed(**fields):
        copy = deepcopy(node)
        vars(copy).update(fields)
        return copy

    match node:
        case ast.BinOp():
            yield from (changed(op=op()) for op in OPERATORS.get(type(node.op), []))
            yield from (node.left, node.right)
        case ast.AugAssign():
            yield from (changed(op=op()) for op in OPERATORS[type(node.op)])
            yield ast.Assign([node.target], node.value, lineno=0)
        case ast.Compare():
            yield from (changed(ops=[op()]) for op in OPERATORS[type(node.ops[0])])
        case ast.Constant(value=int()):
            yield from (ast.Constant(node.value + step) for step in (-1, 1))
        case ast.Slice():
            yield changed(
                lower=ast.BinOp(node.lower or ast.Constant(0), ast.Add(), ast.Constant(1))
            )
            for op in ast.Add(), ast.Sub():
                yield changed(upper=ast.BinOp(node.upper or ast.Constant(0), op, ast.Constant(1)))
        case ast.Name(ctx=ast.Load()):
            others = NAMES.get(node.id, [])
            yield from (changed(id=name) for name in others if hasattr(builtins, name))
        case ast.Attribute():
            yield from (changed(attr=name) for name in NAMES.get(node.attr, []))
        case ast.Call():
            yield from node.args[:1] or [getattr(node.func, "value", node.func)]
            if node.keywords:
                yield changed(keywords=[])
        case ast.List(elts=[_, *rest]):
            yield from (changed(elts=rest), changed(elts=node.elts[:-1]))
        case ast.Expr():
            yield ast.Pass()
        case ast.For():
            yield changed(body=[*node.body, ast.Break()])
        case ast.FunctionDef():
            for name in (argument.arg for argument in node.args.args):
                # It keeps the value from its first call, as if that had been written in.
                keep = f"{name} = {node.name}.__dict__.setdefault('{name}', {name})"
                yield changed(body=[*ast.parse(keep).body, *node.body])


def mutants(source, name):
    """The text of each mutant of the function of that name."""
    [function] = [node for node in ast.parse(source).body if node.name == name]

    class Replace(ast.NodeTransformer):
        def visit(self, node):
            return new if node is self.old else self.generic_visit(node)

    found = set()
    for place, node in enumerate(ast.walk(function)):
        for new in variants(node):  # noqa: B007
            copy, replace = deepcopy(function), Replace()
            replace.old = list(ast.walk(copy))[place]
            found.add(ast.unparse(replace.visit(copy)))
    return sorted(found - {ast.unparse(function)})
