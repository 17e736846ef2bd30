package muster.operator.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds JSON trees. Objects stay raw JSON, so that a template keeps fields newer than the client library. */
public final class Json {
    private Json() {}

    /** An object of alternating keys and values. Null values are left out. */
    public static ObjectNode object(@Nullable Object... pairs) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < pairs.length; i += 2) {
            Object value = pairs[i + 1];
            if (value != null) {
                object.set(String.valueOf(pairs[i]), of(value));
            }
        }
        return object;
    }

    public static JsonNode of(Object value) {
        var nodes = JsonNodeFactory.instance;
        return switch (value) {
            case JsonNode node -> node;
            case Boolean flag -> nodes.booleanNode(flag);
            case Number number -> nodes.numberNode(number.longValue());
            case Collection<?> items ->
                nodes.arrayNode().addAll(items.stream().map(Json::of).toList());
            case Map<?, ?> map -> {
                ObjectNode object = nodes.objectNode();
                map.forEach((key, item) -> object.set(key.toString(), of(item)));
                yield object;
            }
            default -> nodes.textNode(value.toString());
        };
    }

    /** A field of a user's template that must be an object. It is added if absent. */
    static ObjectNode objectAt(ObjectNode parent, String field) {
        JsonNode value = parent.path(field);
        if (value.isMissingNode() || value.isNull()) {
            return parent.putObject(field);
        } else if (value instanceof ObjectNode object) {
            return object;
        }
        throw new InvalidTemplateException(field + " must be a map");
    }

    /** A field of a user's template that must be a list. It is added if absent. */
    static ArrayNode listAt(ObjectNode parent, String field) {
        JsonNode value = parent.path(field);
        if (value.isMissingNode() || value.isNull()) {
            return parent.putArray(field);
        } else if (value instanceof ArrayNode list) {
            return list;
        }
        throw new InvalidTemplateException(field + " must be a list");
    }

    static Stream<JsonNode> stream(JsonNode list) {
        return list.valueStream();
    }

    static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 16);
    }
}
