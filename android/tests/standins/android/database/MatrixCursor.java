package android.database;

public class MatrixCursor implements Cursor {
    private Object[] row;

    public MatrixCursor(String[] columns) {}
    public void addRow(Object[] row) { this.row = row; }
    public boolean moveToFirst() { return row != null; }
    public String getString(int column) { return row[column].toString(); }
    public void close() {}
}
