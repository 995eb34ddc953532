#include "core/project/project_codec.h"

#include "core/project/project_fields.h"
#include "core/support/text.h"

#include <QJsonArray>

#include <bit>
#include <cstring>

namespace cawpe {
namespace {

static_assert(std::endian::native == std::endian::little, "Arrays are written as they lie in memory.");

template <typename T>
concept Enum = std::is_enum_v<T>;
template <typename T>
concept Number = std::is_arithmetic_v<T>;

class Encoder {
public:
    EncodedProject encode(const StoredProject& project)
    {
        QJsonObject json = value(project).toObject();
        json["columns"] = m_columns;
        return {json, std::move(m_arrays)};
    }

private:
    struct Fields {
        Encoder& encoder;
        QJsonObject json;

        Fields& operator()(const char* key, const auto& field)
        {
            json[key] = encoder.value(field);
            return *this;
        }
    };

    QJsonValue value(bool flag) { return flag; }
    QJsonValue value(int number) { return number; }
    QJsonValue value(double number) { return std::isinf(number) ? QJsonValue("inf") : QJsonValue(number); }
    QJsonValue value(char letter) { return letter ? QString(QChar(letter)) : QString(); }
    QJsonValue value(std::uint64_t number) { return QString::number(number); }
    QJsonValue value(const QString& text) { return text; }
    QJsonValue value(const QStringList& texts) { return QJsonArray::fromStringList(texts); }
    QJsonValue value(const Recipe& recipe) { return recipe.toText(); }

    template <typename T>
    QJsonValue value(const QMap<QString, T>& items)
    {
        return value(items.toStdMap());
    }

    QJsonValue value(const Matrix& matrix)
    {
        QJsonObject json = array(matrix.values());
        json["columns"] = matrix.cols();
        return json;
    }

    QJsonValue value(const std::shared_ptr<FinalModel>& model)
    {
        const QByteArray bytes = model->stored(); // It shares the model's own bytes, which outlive it.
        return bytes.isEmpty() ? QJsonValue() : array(std::span(bytes.constData(), std::size_t(bytes.size())));
    }

    /// The table and the dataset share most columns, which are written once.
    QJsonValue value(const ColumnPtr& column)
    {
        if (!m_indexOf.contains(column.get())) {
            m_indexOf.insert(column.get(), int(m_columns.size()));
            Fields json{*this};
            json("name", column->name())("type", column->type())("cells", column->cells());
            m_columns << json.json;
        }
        return m_indexOf[column.get()];
    }

    template <typename T>
    QJsonValue value(const Memo<T>& memo)
    {
        return value(memo.get());
    }

    template <typename T>
    QJsonValue value(const std::optional<T>& item)
    {
        return item ? value(*item) : QJsonValue();
    }

    template <typename T>
    QJsonValue value(const std::shared_ptr<const T>& item)
    {
        return item ? value(*item) : QJsonValue();
    }

    template <typename T>
    QJsonValue value(const std::map<QString, T>& items)
    {
        QJsonObject json;
        for (const auto& [key, item] : items)
            json[key] = value(item);
        return json;
    }

    template <typename T>
    QJsonValue value(const std::vector<T>& items)
    {
        if constexpr (Number<T>) {
            return array(std::span(items));
        } else {
            QJsonArray json;
            for (const T& item : items)
                json << value(item);
            return json;
        }
    }

    template <typename T>
    QJsonValue value(const T& item)
    {
        if constexpr (Enum<T>) {
            return schema::namesOf(item).at(int(item));
        } else {
            Fields json{*this};
            schema::fields(json, const_cast<T&>(item)); // Fields only reads.
            return json.json;
        }
    }

    template <typename T>
    QJsonObject array(std::span<const T> items)
    {
        m_arrays.emplace_back(reinterpret_cast<const char*>(items.data()), qsizetype(items.size_bytes()));
        return {{"at", std::exchange(m_bytes, m_bytes + qint64(items.size_bytes()))}, {"count", qint64(items.size())}};
    }

    QJsonArray m_columns;
    QHash<const Column*, int> m_indexOf;
    std::vector<QByteArrayView> m_arrays;
    qint64 m_bytes = 0;
};

class Decoder {
public:
    explicit Decoder(QByteArrayView arrays) : m_arrays(arrays), m_bytesLeft(arrays.size()) {}

    StoredProject decode(const QJsonObject& json)
    {
        std::vector<schema::ColumnParts> columns;
        Fields{*this, json}("columns", columns);
        for (schema::ColumnParts& parts : columns)
            // Column::make() would follow the codes, which are not checked yet.
            m_columns.push_back(
                std::make_shared<const Column>(parts.name, std::move(parts.type), std::move(parts.cells)));
        StoredProject project;
        read(json, project);
        return project;
    }

private:
    struct Fields {
        Decoder& decoder;
        const QJsonObject json;

        Fields& operator()(const char* key, auto& field)
        {
            decoder.m_key = key;
            if (json.contains(key))
                decoder.read(json[key], field);
            return *this;
        }
    };

    const QJsonValue& expect(const QJsonValue& json, QJsonValue::Type type) const
    {
        require(json.type() == type);
        return json;
    }

    void require(bool holds) const
    {
        if (!holds)
            throw InputError(fill(tr("it is damaged: \"%1\" has a value that it cannot have."), m_key));
    }

    void read(const QJsonValue& json, bool& flag) { flag = expect(json, QJsonValue::Bool).toBool(); }
    void read(const QJsonValue& json, QString& text) { text = expect(json, QJsonValue::String).toString(); }
    void read(const QJsonValue& json, Recipe& recipe)
    {
        recipe = Recipe::parse(expect(json, QJsonValue::String).toString());
    }
    void read(const QJsonValue& json, char& letter)
    {
        letter = expect(json, QJsonValue::String).toString().toStdString()[0];
    }
    void read(const QJsonValue& json, double& number)
    {
        number = json == "inf" ? HUGE_VAL : expect(json, QJsonValue::Double).toDouble();
    }

    void read(const QJsonValue& json, int& number)
    {
        number = json.toInt(-1);
        require(number >= 0);
    }

    void read(const QJsonValue& json, std::uint64_t& number)
    {
        bool parsed = false;
        number = json.toString().toULongLong(&parsed);
        require(parsed);
    }

    void read(const QJsonValue& json, QStringList& texts)
    {
        const QJsonArray items = expect(json, QJsonValue::Array).toArray();
        for (const QJsonValue item : items)
            read(item, texts.emplaceBack());
    }

    template <typename T>
    void read(const QJsonValue& json, QMap<QString, T>& map)
    {
        std::map<QString, T> items;
        read(json, items);
        map = QMap(std::move(items));
    }

    void read(const QJsonValue& json, Matrix& matrix)
    {
        const QByteArrayView bytes = array(json, sizeof(float));
        const int count = int(bytes.size() / sizeof(float));
        const int columns = json["columns"].toInt();
        require(columns > 0 && count > 0 && count % columns == 0);
        matrix = Matrix(count / columns, columns);
        std::memcpy(matrix.data(), bytes.data(), bytes.size());
    }

    void read(const QJsonValue& json, std::shared_ptr<FinalModel>& model)
    {
        if (!json.isNull())
            model = std::make_shared<FinalModel>(array(json, 1).toByteArray());
    }

    void read(const QJsonValue& json, ColumnPtr& column)
    {
        require(std::size_t(json.toInt(-1)) < m_columns.size());
        column = m_columns[json.toInt()];
    }

    template <typename T>
    void read(const QJsonValue& json, Memo<T>& memo)
    {
        std::optional<T> found;
        read(json, found);
        if (found)
            memo.keep(std::move(*found));
    }

    template <typename T>
    void read(const QJsonValue& json, std::optional<T>& item)
    {
        if (!json.isNull())
            read(json, item.emplace(T{}));
    }

    template <typename T>
    void read(const QJsonValue& json, std::shared_ptr<const T>& item)
    {
        std::optional<T> found;
        read(json, found);
        item = found ? std::make_shared<T>(std::move(*found)) : nullptr;
    }

    template <typename T>
    void read(const QJsonValue& json, std::map<QString, T>& items)
    {
        const QJsonObject object = expect(json, QJsonValue::Object).toObject();
        for (auto item = object.begin(); item != object.end(); ++item)
            read(item.value(), items[item.key()]);
    }

    template <typename T>
    void read(const QJsonValue& json, std::vector<T>& items)
    {
        if constexpr (Number<T>) {
            const QByteArrayView bytes = array(json, sizeof(T));
            items.resize(bytes.size() / sizeof(T));
            std::ranges::copy(bytes, reinterpret_cast<char*>(items.data()));
        } else {
            const QJsonArray list = expect(json, QJsonValue::Array).toArray();
            for (const QJsonValue item : list)
                read(item, items.emplace_back());
        }
    }

    template <typename T>
    void read(const QJsonValue& json, T& item)
    {
        if constexpr (Enum<T>) {
            const auto index = schema::namesOf(item).indexOf(json.toString());
            require(index >= 0);
            item = T(index);
        } else {
            Fields object{*this, expect(json, QJsonValue::Object).toObject()};
            schema::fields(object, item);
        }
    }

    QByteArrayView array(const QJsonValue& json, qint64 itemBytes)
    {
        const qint64 at = json["at"].toInteger(-1);
        const qint64 bytes = json["count"].toInt(-1) * itemBytes;
        // No two arrays overlap, so a small file cannot ask for much memory.
        m_bytesLeft -= bytes;
        require(at >= 0 && bytes >= 0 && at <= m_arrays.size() - bytes && m_bytesLeft >= 0);
        return m_arrays.sliced(at, bytes);
    }

    QByteArrayView m_arrays;
    qint64 m_bytesLeft;
    const char* m_key = "";
    std::vector<ColumnPtr> m_columns;
};

} // namespace

EncodedProject encode(const StoredProject& project)
{
    return Encoder().encode(project);
}

StoredProject decode(const QJsonObject& json, QByteArrayView arrays)
{
    return Decoder(arrays).decode(json);
}

} // namespace cawpe
