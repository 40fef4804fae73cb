package android.net;

import java.net.*;
import java.nio.charset.StandardCharsets;

public record Uri(URI address) implements android.os.Parcelable {
    public static Uri parse(String text) { return new Uri(URI.create(text)); }
    public static String encode(String text) { return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20"); }
    public String getScheme() { return address.getScheme(); }

    public String getLastPathSegment() {
        return URLDecoder.decode(address.getRawPath().replaceFirst(".*/", ""), StandardCharsets.UTF_8);
    }
}
