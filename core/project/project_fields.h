#pragma once

#include "core/project/project_codec.h"

// The project file's schema. Each list of fields serves both to write and to read, so that the two cannot drift apart.
// A key that is absent keeps its default. Renaming a key, or changing its meaning, needs a new format version.

namespace cawpe::schema {

/// An enumeration's names, in the order of its values.
inline QStringList namesOf(ColumnKind)
{
    return {"numeric", "categorical"};
}
inline QStringList namesOf(Notice::Level)
{
    return {"info", "warning"};
}
inline QStringList namesOf(FileLayout::Format)
{
    return {"generated", "delimited", "workbook", "arff", "orange", "libsvm", "ts", "spss", "stata", "sas"};
}
inline QStringList namesOf(DatePart)
{
    return {"none", "weekday", "month", "time-of-day"};
}
inline QStringList namesOf(Metric)
{
    return {"accuracy", "balanced_accuracy", "auc", "nll", "f1", "cost"};
}
inline QStringList namesOf(Protocol::Kind)
{
    return {"cross-validation", "resamples", "leave-one-out"};
}
inline QStringList namesOf(LegendPlace)
{
    return {"above", "right", "below", "hidden"};
}
inline QStringList namesOf(SplitChoice::Kind)
{
    return {"auto", "random", "group", "time"};
}

/// A column's parts, which Column itself keeps immutable.
struct ColumnParts {
    QString name;
    Column::Type type;
    CellStore cells;
};

void fields(auto& field, Column::Type& it)
{
    field("kind", it.kind)("categories", it.categories)("is_date", it.isDate)("unit", it.unit);
    field("is_time", it.isTime)("missing_codes", it.missingCodes)("date_part", it.datePart);
    field("date_column", it.dateColumn);
}

void fields(auto& field, CellStore& it)
{
    field("values", it.values)("codes", it.codes);
}

void fields(auto& field, ColumnParts& it)
{
    field("name", it.name)("type", it.type)("cells", it.cells);
}

void fields(auto& field, Notice& it)
{
    field("level", it.level)("text", it.text);
}

void fields(auto& field, Notation& it)
{
    field("decimal", it.decimal)("starts_with_minutes", it.startsWithMinutes);
}

void fields(auto& field, ColumnMarks& it)
{
    field("is_target", it.isTarget)("is_ignored", it.isIgnored)("is_declared", it.isDeclared);
    field("is_unnamed", it.isUnnamed)("same_number", it.sameNumber)("notation", it.notation);
}

void fields(auto& field, FileLayout& it)
{
    field("format", it.format)("separator", it.separator)("decimal", it.decimal)("has_header", it.hasHeader);
    field("has_ambiguous_dates", it.hasAmbiguousDates)("sheets", it.sheets)("sheet", it.sheet);
    field("day_first", it.dayFirst)("is_transposed", it.isTransposed);
}

void fields(auto& field, Table& it)
{
    field("name", it.name)("columns", it.columns)("lines", it.lines)("notices", it.notices)("marks", it.marks);
    field("layout", it.layout)("series_channels", it.seriesChannels)("gap_words", it.gapWords);
    field("pasted_text", it.pastedText)("written", it.written)("skipped_rows", it.skippedRows);
    field("takes_guesses", it.takesGuesses);
}

void fields(auto& field, ReadOptions& it)
{
    field("separator", it.separator)("decimal", it.decimal)("encoding", it.encoding)("header", it.header);
    field("first_line", it.firstLine)("sheet", it.sheet)("day_first", it.dayFirst)("transposed", it.transposed);
    field("skips_ragged_lines", it.skipsRaggedLines)("ignores_weights", it.ignoresWeights);
}

void fields(auto& field, Source& it)
{
    field("path", it.path)("options", it.options)("table", it.table);
}

void fields(auto& field, SplitChoice& it)
{
    field("kind", it.kind)("column", it.column);
}

void fields(auto& field, Repairs& it)
{
    field("cuts", it.cuts)("class_names", it.classNames)("dropped_classes", it.droppedClasses);
    field("conditions", it.conditions)("dropped_lines", it.droppedLines);
}

void fields(auto& field, Roles& it)
{
    field("target", it.target)("ignore", it.ignore)("use", it.use)("merge", it.merge)("kinds", it.kinds);
    field("drop_duplicates", it.dropDuplicates)("sample_rows", it.sampleRows)("series", it.series);
    field("missing_codes", it.missingCodes)("split", it.split)("repairs", it.repairs);
}

void fields(auto& field, MemberChoice& it)
{
    field("recipe", it.recipe)("ticked", it.ticked);
}

void fields(auto& field, Protocol& it)
{
    field("kind", it.kind)("count", it.count)("repeats", it.repeats)("test_share", it.testShare);
}

void fields(auto& field, GoalChoice& it)
{
    field("metric", it.metric)("positive", it.positive)("costs", it.costs)("threshold", it.threshold);
}

void fields(auto& field, Experiment& it)
{
    field("members", it.members)("protocol", it.protocol)("seed", it.seed)("alpha", it.alpha);
    field("combiner", it.combiner)("goal", it.goal)("tuned_on_test", it.tunedOnTest);
}

void fields(auto& field, RowFacts& it)
{
    field("groups", it.groups)("times", it.times);
}

void fields(auto& field, Dataset& it)
{
    field("facts", it.facts);
    field("name", it.name)("features", it.features)("target", it.target)("classes", it.classes);
    field("labels", it.labels)("lines", it.lines)("given_train_rows", it.givenTrainRows)("is_series", it.isSeries);
    field("channels", it.channels);
}

void fields(auto& field, Split& it)
{
    field("train", it.train)("test", it.test)("inner_fold", it.innerFold)("seed", it.seed.value);
}

void fields(auto& field, StoredPlan& it)
{
    field("data", it.data)("protocol", it.protocol)("splits", it.splits);
}

void fields(auto& field, Predictions& it)
{
    field("train", it.train)("test", it.test)("seconds", it.seconds);
    field("model", it.finalModel)("permuted", it.permuted);
}

void fields(auto& field, Attempt& it)
{
    field("name", it.name)("roles", it.roles)("experiment", it.experiment)("metric", it.metric)("score", it.score);
    field("cases_hash", it.casesHash)("probabilities", it.probabilities)("decided", it.decided);
}

void fields(auto& field, AxisEdits& it)
{
    field("title", it.title)("min", it.min)("max", it.max);
}

void fields(auto& field, SeriesEdits& it)
{
    field("name", it.name)("colour", it.colour)("is_hidden", it.isHidden);
}

void fields(auto& field, FigureEdits& it)
{
    field("title", it.title)("subtitle", it.subtitle)("x", it.x)("y", it.y)("legend", it.legend)("series", it.series);
}

void fields(auto& field, StoredProject& it)
{
    field("source", it.spec.source)("test", it.spec.test)("roles", it.spec.roles)("experiment", it.spec.experiment);
    field("plan", it.plan)("predictions", it.predictions)("attempts", it.attempts)("figures", it.figures);
}

} // namespace cawpe::schema
